package dev.tieout.core.messages;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.StructureFinding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of a run's stored findings, and the cursor of the rest if there are any. */
public record RowPage(
    List<Row> rows,
    List<Group> groups,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Part> structure,
    @Nullable String next) {

  /** A differing row and where it was found. */
  public record Row(String reconciliation, String layer, @JsonUnwrapped RowFinding finding) {}

  /** A differing group and where it was found. */
  public record Group(String reconciliation, String layer, @JsonUnwrapped GroupFinding finding) {}

  /** A finding of mode structure. */
  public record Part(String reconciliation, @JsonUnwrapped StructureFinding finding) {}
}
