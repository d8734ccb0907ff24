package dev.tieout.cli;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.RunReport;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Readies, on a second core, what a run will need after its arguments are parsed, in that order. On
 * small tables these first uses take longer than the comparison.
 */
final class WarmUp extends Thread {
  private static final String SUITE =
      """
      connections: {a: {postgres: {host: a, database: a, username: a, password: a}}}
      reconciliations:
        a: {source: {connection: a, table: a}, target: {connection: a, table: b}, key_columns: [a]}
      """;

  private final Set<Type> ready = new HashSet<>();

  WarmUp() {
    super("tieout-warm-up");
    setDaemon(true);
  }

  @Override
  public void run() {
    // Only read, never run.
    SuiteReader.read(
        SUITE, Path.of("warm-up.yaml"), SuiteOptions.sealed(Path.of(""), Instant.EPOCH));
    loadDriver();
    sha256Hex(Json.write(Instant.EPOCH));
    for (Class<?> document : List.of(Reconciliation.class, Entry.class, RunReport.class)) {
      prepareWriters(document);
    }
  }

  /** The one driver that is always installed. */
  private static void loadDriver() {
    try {
      Class.forName("org.postgresql.Driver");
    } catch (ClassNotFoundException ignored) {
      // A run that needs the driver says so.
    }
  }

  // Jackson builds the writer of a record, but leaves those of its parts until it meets them.
  private void prepareWriters(Type type) {
    if (type instanceof ParameterizedType generic) {
      for (Type argument : generic.getActualTypeArguments()) {
        prepareWriters(argument);
      }
    } else if (type instanceof Class<?> part && ready.add(part)) {
      Json.MAPPER.writerFor(part);
      if (part.isRecord()) {
        for (RecordComponent component : part.getRecordComponents()) {
          prepareWriters(component.getGenericType());
        }
      }
    }
  }
}
