package dev.tieout.core.messages;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run without its reports, as the API lists it and as events announce it.
 *
 * @param comparedInPart how many of its verdicts cover less than all columns and all rows
 * @param annotations those that all of its reconciliations have
 */
public record RunState(
    String runId,
    String suite,
    Status status,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int comparedInPart,
    String submittedBy,
    Instant startedAt,
    @Nullable Instant finishedAt,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Parent parent,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<String, List<String>> annotations) {

  /** Runs, newest first, and the cursor of the older ones if there are any. */
  public record RunPage(List<RunState> runs, @Nullable String next) {}
}
