package dev.tieout.audit.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.suite.Receiver.Occasion;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a receiver is told, and the whole of the {@code json} format.
 *
 * @param id the same in every try
 * @param url null where the operator has set no public URL
 * @param counts the run's reconciliations by status
 * @param reconciliations the first of those that did not pass
 */
record Alert(
    String id,
    Occasion status,
    String suite,
    String text,
    @Nullable String url,
    @Nullable String runId,
    Map<String, Long> counts,
    List<Verdict> reconciliations,
    @Nullable SkippedFiring firing,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> annotations) {

  /** One reconciliation, without a key or a value of its rows. */
  record Verdict(
      String name,
      Status status,
      String text,
      @Nullable Summary summary,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fault> structure,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> annotations) {}

  /**
   * One of the first faults of a structure. Its definitions, which can hold values, are left out.
   */
  record Fault(Structure.Kind kind, String table, List<String> columns) {}
}
