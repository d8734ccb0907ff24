package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Receiver;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.document.YamlFile;
import dev.tieout.core.suite.templates.Substitution;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The {@code notify} list of the operator's file. It is read apart from the connections, so only
 * the process that sends alerts needs the variables that hold their URLs.
 */
public final class Receivers {
  static final String KEY = "notify";

  private Receivers() {}

  /** Reads and checks the list, or throws {@link SuiteRefusedException}, which quotes no URL. */
  public static List<Receiver> read(Path file, Map<String, String> processEnvironment) {
    Problems problems = new Problems();
    Budget budget = new Budget(problems);
    Node written = YamlFile.read(file, problems).parse(problems, budget).get(KEY);
    Substitution substitution =
        new Substitution(
            new Substitution.Sources(processEnvironment, Map.of(), Instant.EPOCH),
            problems,
            budget);
    List<Receiver> receivers = new ArrayList<>();
    for (Node item : substitution.applyEnvironment(written).items()) {
      // A problem's place names its key, and without the space that key is the URL.
      if (item.entries().keySet().stream().anyMatch(key -> key.contains("/"))) {
        problems.error(item.place(), "write the URL after \"url: \", in quotes");
      }
      Receiver receiver = new Binder(problems, TopLevel.folderOf(file)).bind(Receiver.class, item);
      if (!isWebhook(receiver.url().reveal().strip())) {
        problems.error(
            item.get("url").place(), "must be an http or https URL, with no user name in it");
      } else if (receivers.stream().anyMatch(other -> other.id().equals(receiver.id()))) {
        problems.error(item.place(), "repeats a URL and format; list their statuses together");
      }
      receivers.add(receiver);
    }
    problems.refuseIfAny();
    return List.copyOf(receivers);
  }

  private static boolean isWebhook(String url) {
    try {
      return HttpRequest.newBuilder(URI.create(url)).build().uri().getUserInfo() == null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
