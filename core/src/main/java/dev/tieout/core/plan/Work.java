package dev.tieout.core.plan;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Span;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.Suspect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a task asks of the two databases. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Work {
  int KEYS_PER_TASK = 5000;
  int CHARACTERS_PER_TASK = 300_000;

  /** Divides things that have keys so that each batch fits a task. */
  static <T> List<List<T>> batches(List<T> all, Function<T, List<@Nullable String>> keyOf) {
    List<List<T>> batches = new ArrayList<>();
    int from = 0;
    int characters = 0;
    for (int to = 1; to <= all.size(); to++) {
      characters += keyOf.apply(all.get(to - 1)).toString().length();
      if (to == all.size() || to - from == KEYS_PER_TASK || characters > CHARACTERS_PER_TASK) {
        batches.add(List.copyOf(all.subList(from, to)));
        from = to;
        characters = 0;
      }
    }
    return batches;
  }

  /** Counts each side whole. The counts decide whether {@code then} is needed. */
  record Count(List<Work> then) implements Work {}

  /**
   * Compares one level of one of the plan's groupings.
   *
   * @param level how many of the grouping's columns divide the groups
   * @param parents the keys of the groups to break down; null if they are hidden or too many for a
   *     message, and have to be found again
   * @param then what follows, unless this is a count gate that fails
   */
  record Totals(
      int grouping, int level, @Nullable List<List<@Nullable String>> parents, List<Work> then)
      implements Work {}

  /** Work on the rows of a segment. */
  sealed interface OnRows extends Work {
    Segment segment();

    /** What the parent task counted in this segment; null if no task has counted it yet. */
    @Nullable Counts counted();
  }

  /** Compares the checksums of a segment's buckets. */
  record Digest(Segment segment, Grid grid, @Nullable Counts counted) implements OnRows {}

  /** Adds up the hashes of a share's rows, by the hash of their keys. */
  record Sum(Segment segment, int buckets) implements Work {}

  /** Reads a segment's rows and compares them in Java. */
  record Fetch(Segment segment, @Nullable Counts counted) implements OnRows {}

  /** The same for only the rows of these keys, as compared text. */
  record Listed(List<List<@Nullable String>> keys) implements OnRows {
    @Override
    public Segment segment() {
      return Segment.ALL;
    }

    @Override
    public @Nullable Counts counted() {
      return null;
    }
  }

  /**
   * Compares some of a segment's keys again, without the cutoff.
   *
   * @param attempt 0 is made at once, and notes the source rows that later attempts compare with
   */
  record Reread(Segment segment, List<Suspect> suspects, int attempt) implements Work {}

  /** Compares the structure of the two schemas. */
  record Schemas() implements Work {}

  /** Asks whether a side has no row at all between the ends of those that it lacks. */
  record Gap(Side side, Axis axis, Span span) implements Work {}
}
