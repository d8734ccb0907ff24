package dev.tieout.audit.standing;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The reconciliations that each suite named when it was last saved or run. */
public final class Rosters {
  /** One suite's. */
  public record Roster(List<String> names, Instant namedAt) {}

  record Row(String name, Instant namedAt) {}

  private Rosters() {}

  public static void note(String suite, List<String> names, Instant at) {
    change(
        """
        insert into roster values (?1, ?2, ?3) on conflict (suite) do update
        set names = excluded.names, named_at = excluded.named_at
        where roster.named_at <= excluded.named_at""",
        suite,
        names.toArray(String[]::new),
        at);
  }

  public static Optional<Roster> of(String suite) {
    List<Row> rows =
        QuarkusTransaction.joiningExisting()
            .call(
                () ->
                    sql(
                            Row.class,
                            "select unnest(names), named_at from roster where suite = ?1",
                            suite)
                        .list());
    return rows.stream()
        .findFirst()
        .map(first -> new Roster(rows.stream().map(Row::name).toList(), first.namedAt()));
  }
}
