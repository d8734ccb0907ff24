package dev.tieout.cli.run;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Scripts;
import dev.tieout.core.suite.Scripts.Script;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.ConnectionPools;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Runs the setup and teardown of a suite or of one reconciliation. */
record ScriptRunner(ConnectionPools pools, Scripts scripts, Duration timeout) {

  static boolean hasAny(Scripts scripts) {
    return !scripts.setup().isEmpty() || !scripts.teardown().isEmpty();
  }

  static void allowWrites(ConnectionPools pools, Scripts scripts) {
    scripts.setup().forEach(script -> pools.allowWrites(script.connection()));
    scripts.teardown().forEach(script -> pools.allowWrites(script.connection()));
  }

  /** Returns the errors that the suite says to ignore, and throws any other. */
  List<Failure> setUp(Cancellation cancellation) {
    List<Failure> ignored = new ArrayList<>();
    for (Script script : scripts.setup()) {
      cancellation.check();
      List<Failure> failures = run("setup", script, cancellation, scripts.ignoreSetupErrors());
      cancellation.check();
      if (!failures.isEmpty() && !scripts.ignoreSetupErrors()) {
        throw failures.get(0);
      }
      ignored.addAll(failures);
    }
    return ignored;
  }

  /** Cleans up all that it can, unless a failure is left for inspection. Returns its errors. */
  List<Failure> tearDown(Status outcome) {
    List<Failure> failures = new ArrayList<>();
    if (outcome.isSettled() || scripts.teardownOnFailure()) {
      for (Script script : scripts.teardown()) {
        failures.addAll(run("teardown", script, new Cancellation(), true));
      }
    }
    return failures;
  }

  private List<Failure> run(
      String phase, Script script, Cancellation cancellation, boolean pastErrors) {
    List<Failure> failures = new ArrayList<>();
    Consumer<Failure> onError =
        failure -> {
          if (!pastErrors || failure.kind() == Failure.Kind.CANCELLED) {
            throw failure;
          }
          failures.add(failure);
        };
    try {
      for (String sql : sqlOf(script)) {
        pools.runScript(script.connection(), sql, timeout, cancellation, onError);
      }
    } catch (Failure failure) {
      failures.add(failure);
    } catch (RuntimeException | Error e) {
      String guarded = ErrorText.describeWithoutValues(e);
      failures.add(new Failure(Failure.Kind.PERMANENT, ErrorText.describe(e), guarded, guarded));
    }
    String lead = phase + " failed: ";
    return failures.stream().map(each -> each.after(lead)).toList();
  }

  private static List<String> sqlOf(Script script) {
    if (script.file() == null) {
      return script.statements();
    }
    // Decoded as the suite itself is: UTF-8, or what its byte order mark says.
    try (Reader text = new YamlUnicodeReader(Files.newInputStream(script.file()))) {
      return List.of(IOUtils.toString(text));
    } catch (IOException e) {
      throw new Failure("cannot read " + script.file() + ": " + ErrorText.describe(e));
    }
  }
}
