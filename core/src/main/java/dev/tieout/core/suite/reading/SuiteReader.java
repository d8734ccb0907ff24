package dev.tieout.core.suite.reading;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.binding.JsonSchema;
import dev.tieout.core.suite.binding.YamlPrinter;
import dev.tieout.core.suite.document.YamlFile;
import dev.tieout.core.suite.templates.Substitution;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads and checks suites. Each method throws {@link SuiteRefusedException} with every problem. */
public final class SuiteReader {
  /** The size of the largest suite, connections file or environments file. */
  public static final int MAX_BYTES = YamlFile.MAX_BYTES;

  private static final Path DRAFT = Path.of("command");

  private SuiteReader() {}

  /** Reads a suite to run in this process. */
  public static Suite read(Path file, SuiteOptions options) {
    return new SuiteCheck(file, options, Destination.RUN).ofFile().suite();
  }

  /** Reads text as though it were the content of {@code file}, which need not exist. */
  public static Suite read(String text, Path file, SuiteOptions options) {
    YamlFile yaml = new YamlFile(file.toString(), text.getBytes(StandardCharsets.UTF_8));
    return new SuiteCheck(file, options, Destination.RUN).of(yaml, Map.of()).suite();
  }

  /** Reads a suite that a command wrote for these connections. */
  public static Suite readDraft(
      String text, Map<String, Connection> connections, SuiteOptions options) {
    return new SuiteCheck(DRAFT, options, Destination.RUN)
        .given(connections)
        .of(draft(text), Map.of())
        .suite();
  }

  /** A suite that a command wrote, as it would run, for a gateway. */
  public static String draftForServer(String text, SuiteOptions options) {
    SuiteCheck check = new SuiteCheck(DRAFT, options, Destination.SEND);
    return YamlPrinter.print(check.of(draft(text), Map.of()).written(), Substitution::escape);
  }

  private static YamlFile draft(String text) {
    return new YamlFile(DRAFT.toString(), text.getBytes(StandardCharsets.UTF_8));
  }

  /** The suite's file, and the connections and environments files that could go with it. */
  public static List<Path> filesOf(Path file, SuiteOptions options) {
    List<Path> files = new ArrayList<>(EnvironmentsFile.candidates(file));
    ConnectionsFile.USUAL_NAMES.forEach(
        name -> files.add(options.workingDirectory().resolve(name)));
    Stream.of(file, options.connectionsFile(), options.environmentFile())
        .filter(Objects::nonNull)
        .forEach(files::add);
    return files;
  }

  /** Reads a suite sent to the API. It touches no file and no environment variable. */
  public static Suite readSubmitted(
      byte[] body, Map<String, ConnectionPolicy> connections, Instant now, RunLabels labels) {
    Path nowhere = Path.of("suite");
    SuiteOptions options = SuiteOptions.sealed(nowhere, now).with(labels);
    return new SuiteCheck(nowhere, options, Destination.API)
        .of(new YamlFile("suite", body), connections)
        .suite();
  }

  /** The suite as it would run, as YAML, with its secrets masked. */
  public static String normalise(Path file, SuiteOptions options) {
    SuiteCheck check = new SuiteCheck(file, withSecretVariablesMasked(options), Destination.PRINT);
    return YamlPrinter.print(check.ofFile().written(), Substitution::escape);
  }

  /** The suite as it would run, without connections, for a gateway. */
  public static Submission forServer(Path file, SuiteOptions options) {
    SuiteCheck.Checked checked = new SuiteCheck(file, options, Destination.SEND).ofFile();
    String edition =
        SuiteCheck.EDITION
            + ": "
            + Json.write(Json.write(Objects.requireNonNull(checked.suite().edition())));
    return new Submission(
        YamlPrinter.print(checked.written(), Substitution::escape) + edition + "\n",
        checked.expansionWarnings());
  }

  /** The JSON Schema of the suite file, for editors. */
  public static String schema() {
    return JsonSchema.of("tieout suite", WrittenSuite.class, WrittenReconciliation.class);
  }

  /** Setup SQL may take a password from the environment, and no type marks it as one. */
  private static SuiteOptions withSecretVariablesMasked(SuiteOptions options) {
    Map<String, String> masked = new HashMap<>(options.processEnvironment());
    masked.replaceAll(
        (name, value) -> !value.isEmpty() && Secret.isSuggestedBy(name) ? Secret.MASK : value);
    return new SuiteOptions(
        options.variables(),
        options.include(),
        options.exclude(),
        options.connectionsFile(),
        options.environment(),
        options.environmentFile(),
        options.queryTimeout(),
        options.workingDirectory(),
        masked,
        options.now(),
        options.labels());
  }
}
