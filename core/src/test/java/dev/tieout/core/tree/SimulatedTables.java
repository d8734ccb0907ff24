package dev.tieout.core.tree;

import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Span;
import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grids;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.TestPlans;
import dev.tieout.core.plan.Work;
import dev.tieout.core.side.Both;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Summary;
import dev.tieout.core.verdict.Suspect;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Answers tasks as a worker would, for two tables with the same keys.
 *
 * @param keys each row's position; null for a NULL key
 * @param differing the rows that differ. Under {@code confirm}, multiples of three catch up.
 */
public record SimulatedTables(Plan plan, List<BigInteger> keys, Set<BigInteger> differing) {
  private static final Both<Usage> FREE = new Both<>(Usage.NONE, Usage.NONE);

  /** Ranges over the extent and one task for the rest, as the planner makes them. */
  public static Planned planned(Span extent, int ranges, String settings) {
    List<Segment> segments =
        new ArrayList<>(extent.split(ranges).stream().map(Segment::of).toList());
    segments.add(Segment.outside(extent));
    Plan plan = TestPlans.plan(segments.size(), "key_columns: id, " + settings);
    return new Planned(
        plan,
        Task.numbered(
            "",
            segments.stream()
                .map(
                    segment ->
                        new Work.Digest(segment, Grids.over(segment, 64, plan.definition()), null))
                .toList()));
  }

  /** Every third range that may be split times out. */
  public TaskResult run(Task task, int rowsPerPage, Consumer<FindingPage> pages) {
    List<BigInteger> found = List.of();
    Answer answer;
    if (Branching.splitsAfterTimeout(task.work()) && task.path().hashCode() % 3 == 0) {
      answer = new Answer.TooSlow();
    } else if (task.work() instanceof Work.Digest digest) {
      answer = digested(digest);
    } else if (task.work() instanceof Work.Fetch fetch) {
      List<BigInteger> rows = rowsIn(fetch.segment());
      found = rows.stream().filter(differing::contains).toList();
      answer = new Answer.Compared(counts(rows), differences(found.size(), 0));
    } else {
      Work.Reread reread = (Work.Reread) task.work();
      List<Suspect> remaining =
          reread.suspects().stream()
              .filter(suspect -> keyOf(suspect).longValue() % 3 != 0)
              .toList();
      boolean last = reread.attempt() == plan.definition().confirm().attempts();
      found = last ? remaining.stream().map(SimulatedTables::keyOf).toList() : List.of();
      answer =
          new Answer.Reread(
              differences(found.size(), reread.suspects().size() - remaining.size()),
              last ? List.of() : remaining);
    }
    int number = 0;
    for (int from = 0; from < found.size(); from += rowsPerPage) {
      pages.accept(page(number++, found.subList(from, Math.min(found.size(), from + rowsPerPage))));
    }
    return new TaskResult(task.path(), answer, number, FREE);
  }

  List<BigInteger> rowsIn(Segment segment) {
    return keys.stream().filter(key -> holds(segment, key)).toList();
  }

  private static boolean holds(Segment segment, BigInteger key) {
    boolean within =
        key != null
            && segment.spans().stream()
                .anyMatch(
                    span -> span.first().compareTo(key) <= 0 && key.compareTo(span.last()) <= 0);
    Segment.HashBuckets hashed = segment.hashBuckets();
    return within != segment.outside()
        && (hashed == null || hashed.chosen().contains(hash(key, hashed.count())));
  }

  private Answer digested(Work.Digest work) {
    Grid grid = work.grid();
    List<BigInteger> rows = rowsIn(work.segment());
    Map<Integer, List<BigInteger>> buckets = new TreeMap<>();
    for (BigInteger key : rows) {
      int bucket =
          grid.width() == null
              ? hash(key, grid.buckets())
              : key.subtract(work.segment().spans().get(0).first())
                  .divide(grid.width())
                  .intValueExact();
      buckets
          .computeIfAbsent(Objects.checkIndex(bucket, grid.buckets()), any -> new ArrayList<>())
          .add(key);
    }
    List<Answer.Bucket> suspects =
        buckets.entrySet().stream()
            .filter(bucket -> bucket.getValue().stream().anyMatch(differing::contains))
            .map(bucket -> new Answer.Bucket(bucket.getKey(), counts(bucket.getValue())))
            .toList();
    boolean widespread = suspects.size() > grid.buckets() / 2;
    return new Answer.Digested(counts(rows), widespread ? List.of() : suspects, widespread);
  }

  private FindingPage page(int number, List<BigInteger> found) {
    List<String> texts = found.stream().map(key -> Objects.toString(key, null)).toList();
    return new FindingPage(
        number,
        Grouping.HASH_LAYER,
        texts.stream()
            .map(
                key ->
                    new RowFinding(
                        RowFinding.Kind.MODIFIED,
                        Collections.singletonMap("id", key),
                        1,
                        null,
                        null,
                        null))
            .toList(),
        List.of(),
        List.of(),
        texts.stream().map(key -> new Suspect(Collections.singletonList(key), 1, null)).toList());
  }

  private static RowDifferences differences(long modified, long caughtUp) {
    return new RowDifferences(
        new Summary(0, 0, modified, 0, 0, 0, caughtUp, 0, false),
        Map.of(),
        Map.of(),
        Map.of(),
        List.of(),
        null,
        modified,
        false);
  }

  private static BigInteger keyOf(Suspect suspect) {
    return new BigInteger(suspect.key().get(0));
  }

  private static int hash(BigInteger key, int buckets) {
    return Math.floorMod(Objects.hashCode(key), buckets);
  }

  private static Counts counts(List<BigInteger> rows) {
    return new Counts(rows.size(), rows.size());
  }
}
