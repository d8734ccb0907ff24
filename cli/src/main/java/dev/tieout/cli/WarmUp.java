package dev.tieout.cli;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Sha256;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.RunReport;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Readies what a run needs only at its end, on a core that would idle while the suite is read and
 * the databases connect. Building the JSON writers takes longer than comparing a small table.
 */
final class WarmUp extends Thread {
  private final Set<Type> ready = new HashSet<>();

  WarmUp() {
    super("tieout-warm-up");
    setDaemon(true);
  }

  @Override
  public void run() {
    Sha256.of(Json.write(Instant.EPOCH));
    for (Class<?> document : List.of(Reconciliation.class, Entry.class, RunReport.class)) {
      prepareWriters(document);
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
