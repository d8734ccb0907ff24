package dev.tieout.report.nights;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.LedgerQuery;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a sign-off report is about: a suite, a table in every suite, or a table in one.
 *
 * @param table as {@code history --table} takes it
 */
public record Subject(@Nullable String suite, @Nullable String table) {

  /**
   * An empty part is absent.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Subject parse(@Nullable String suite, @Nullable String table) {
    Subject subject = new Subject(StringUtils.stripToNull(suite), StringUtils.stripToNull(table));
    if (subject.suite == null && subject.table == null) {
      throw new IllegalArgumentException("name the suite or the table to report on");
    }
    return subject;
  }

  boolean hasSuiteOf(Entry entry) {
    return suite == null || suite.equals(entry.suite());
  }

  boolean hasTableOf(Head head, Entry entry) {
    return table == null
        || EntrySummary.of(head, entry).tableNames().contains(LedgerQuery.foldTable(table));
  }
}
