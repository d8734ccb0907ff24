package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Cutoff.Combine;
import dev.tieout.core.suite.Cutoff.Extreme;
import dev.tieout.core.suite.Cutoff.Filter;
import dev.tieout.core.suite.Cutoff.Operator;
import dev.tieout.core.suite.Cutoff.Truncation;
import dev.tieout.core.suite.Cutoff.Watermark;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.keys.Key;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@code cutoff} block in any of its three forms. The most specific column for a side wins. */
record WrittenCutoff(
    @Key("The watermark column of both sides.") @Nullable String column,
    @Key("The source's watermark column.") @Nullable String sourceColumn,
    @Key("The target's watermark column.") @Nullable String targetColumn,
    @Key("How the source's watermark is found.") @Nullable Watermark source,
    @Key("How the target's watermark is found.") @Nullable Watermark target,
    @Key(value = "Which watermark counts.", fallback = "min") Combine combine,
    @Key("Moves a time back to the start of this period.") @Nullable Truncation truncate,
    @Key(value = "Is added to a time, such as -30m.", fallback = "0s", min = Long.MIN_VALUE)
        Duration offset,
    @Key("How each side is filtered by the watermark.") @Nullable Apply apply,
    @Key("How far the target may lag: a duration such as 48h, or a number of rows.")
        Cutoff.@Nullable Lag maxLag) {

  record Apply(
      @Key("The source's filter.") @Nullable Condition source,
      @Key("The target's filter.") @Nullable Condition target) {}

  record Condition(
      @Key("The column to filter; the watermark column by default.") @Nullable String column,
      @Key(value = "How kept rows compare with the watermark.", fallback = "<=")
          Operator operator) {}

  Cutoff resolve(Node node, Map<String, String> columnMapping, Problems problems) {
    Watermark ofSource =
        watermark(source, firstOf(sourceColumn, column), node.get("source"), problems);
    Watermark ofTarget =
        watermark(
            target,
            firstOf(targetColumn, inTarget(column, columnMapping)),
            node.get("target"),
            problems);
    if (ofSource == null && ofTarget == null) {
      problems.error(
          node.get("column").place(), "is required, unless source or target gives a watermark");
      problems.explained(node.place());
    } else if ((combine == Combine.SOURCE && ofSource == null)
        || (combine == Combine.TARGET && ofTarget == null)) {
      problems.error(node.get("combine").place(), "names a side that has no watermark");
    }
    Combine oneSided = ofSource == null ? Combine.TARGET : Combine.SOURCE;
    String inSource = ofSource == null ? null : ofSource.column();
    String inTarget = ofTarget == null ? null : ofTarget.column();
    return new Cutoff(
        ofSource,
        ofTarget,
        ofSource == null || ofTarget == null ? oneSided : combine,
        truncate,
        offset,
        filter(
            apply == null ? null : apply.source(),
            firstOf(inSource, inSource(inTarget, columnMapping)),
            node.get("apply").get("source"),
            problems),
        filter(
            apply == null ? null : apply.target(),
            firstOf(inTarget, inTarget(inSource, columnMapping)),
            node.get("apply").get("target"),
            problems),
        maxLag);
  }

  private static @Nullable Watermark watermark(
      @Nullable Watermark written, @Nullable String shortForm, Node node, Problems problems) {
    if (written == null) {
      return shortForm == null ? null : new Watermark(shortForm, Extreme.MAX, null);
    }
    String column = firstOf(written.column(), shortForm);
    if (column == null && written.query() == null) {
      problems.error(node.get("column").place(), "is required, unless there is a query");
    }
    return new Watermark(column, written.aggregate(), written.query());
  }

  private static Filter filter(
      @Nullable Condition written, @Nullable String watermarkColumn, Node node, Problems problems) {
    String column = firstOf(written == null ? null : written.column(), watermarkColumn);
    if (column == null) {
      problems.error(
          node.get("column").place(), "is required: no watermark column says what to filter");
    }
    return new Filter(
        Objects.requireNonNullElse(column, ""),
        written == null ? Operator.AT_MOST : written.operator());
  }

  private static @Nullable String inTarget(@Nullable String name, Map<String, String> mapping) {
    return mapping.entrySet().stream()
        .filter(pair -> pair.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(name);
  }

  private static @Nullable String inSource(@Nullable String name, Map<String, String> mapping) {
    return mapping.entrySet().stream()
        .filter(pair -> pair.getValue().equalsIgnoreCase(name))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(name);
  }

  private static @Nullable String firstOf(@Nullable String preferred, @Nullable String other) {
    return preferred == null ? other : preferred;
  }
}
