package dev.tieout.core.ledger;

import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Which entries to list. A null part matches every entry.
 *
 * @param table one of {@link EntrySummary#tableNames()}
 * @param since the earliest start of a run
 * @param until the first start that is too late
 * @param annotation NAME=VALUE, or NAME for any value
 */
public record LedgerQuery(
    @Nullable String runId,
    @Nullable String suite,
    @Nullable String reconciliation,
    @Nullable String table,
    @Nullable Status status,
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String annotation) {

  public static final LedgerQuery ALL =
      new LedgerQuery(null, null, null, null, null, null, null, null);

  private static final List<Status> RECORDED =
      List.of(
          Status.PASSED,
          Status.WITHIN_THRESHOLD,
          Status.MISMATCHED,
          Status.FAILED,
          Status.CANCELLED);

  /**
   * Reads the parts as users write them; an empty one is absent. A date is a day in UTC, and both
   * named days are included.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static LedgerQuery parse(
      @Nullable String runId,
      @Nullable String suite,
      @Nullable String reconciliation,
      @Nullable String table,
      @Nullable String status,
      @Nullable String since,
      @Nullable String until) {
    return new LedgerQuery(
        emptyAsNull(runId),
        emptyAsNull(suite),
        emptyAsNull(reconciliation),
        table == null || table.isEmpty() ? null : foldTable(table),
        status == null || status.isEmpty() ? null : parseStatus(status),
        since == null || since.isEmpty() ? null : parseTime("since", since, 0),
        until == null || until.isEmpty() ? null : parseTime("until", until, 1),
        null);
  }

  public LedgerQuery annotated(@Nullable String term) {
    return new LedgerQuery(
        runId, suite, reconciliation, table, status, since, until, emptyAsNull(term));
  }

  public boolean matches(EntrySummary entry) {
    return (annotation == null || entry.annotationTerms().contains(annotation))
        && (status == null || status == entry.status())
        && matches(
            entry.runId(),
            entry.suite(),
            entry.reconciliation(),
            entry::tableNames,
            entry.startedAt());
  }

  boolean matches(
      String run, String ofSuite, String name, Supplier<Set<String>> tables, Instant started) {
    return (runId == null || runId.equals(run))
        && (suite == null || suite.equals(ofSuite))
        && (reconciliation == null || reconciliation.equals(name))
        && (table == null || tables.get().contains(table))
        && (since == null || !started.isBefore(since))
        && (until == null || started.isBefore(until));
  }

  /** Engines quote and fold names differently, so a search minds neither. */
  public static String foldTable(String table) {
    return StringUtils.replaceChars(table.strip(), "\"`[]", "").toLowerCase(Locale.ROOT);
  }

  private static @Nullable String emptyAsNull(@Nullable String text) {
    return text == null || text.isEmpty() ? null : text;
  }

  private static Status parseStatus(String text) {
    for (Status status : RECORDED) {
      if (status.label().equalsIgnoreCase(text)) {
        return status;
      }
    }
    String known = String.join(", ", RECORDED.stream().map(Status::label).toList());
    throw new IllegalArgumentException("status must be one of " + known + ", not '" + text + "'");
  }

  private static Instant parseTime(String name, String text, int daysLater) {
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text)
              .atStartOfDay(ZoneOffset.UTC)
              .toInstant()
              .plusSeconds(86_400L * daysLater);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          name + " must be like 2026-01-31 or 2026-01-31T06:00:00Z, not '" + text + "'", e);
    }
  }
}
