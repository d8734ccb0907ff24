package dev.tieout.core.export;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.ledger.Head;
import dev.tieout.core.verdict.SideReport;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of an exported audit table. */
public interface AuditRow {
  /** The hash of the ledger's first entry, which tells one ledger from another. */
  String ledger();

  /** The entry's number and hash. */
  Head place();

  Instant startedAt();

  /** Such as {@code legacy.orders -> lake.orders}, each table after its connection. */
  String tablePair();

  @Nullable Object get(AuditColumn column);

  default LocalDate runDate() {
    return LocalDate.ofInstant(startedAt(), ZoneOffset.UTC);
  }

  /** A query goes by the name of its reconciliation. */
  static String pair(String reconciliation, SideReport source, SideReport target) {
    return Stream.of(source, target)
        .map(
            side ->
                side.connection()
                    + "."
                    + requireNonNullElse(
                        side.table(),
                        requireNonNullElse(side.schema(), "(" + reconciliation + ")")))
        .collect(joining(" -> "));
  }
}
