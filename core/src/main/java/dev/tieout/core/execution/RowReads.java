package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.MemoryBudget;
import dev.tieout.core.compare.RowComparison;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.verdict.Suspect;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tasks that read rows out of both databases and compare them. */
record RowReads(Reads reads, MemoryBudget memory, Pager pager) {
  Answer fetch(Work.Fetch work, LongAdder rowsRead) {
    Segment segment = work.segment();
    Sides sides = reads.sides();
    Digests.checkFetchAfterSums(plan(), work, sides);
    try (RowComparison comparison = new RowComparison(layout(), memory, reads.width())) {
      comparison.countIn(rowsRead);
      Segment.HashBuckets inJava = plan().checksum() == null ? segment.hashBuckets() : null;
      Both<Long> counts =
          reads.ask(
              (side, queries) -> {
                Consumer<RowSink> reader =
                    sink ->
                        queries.read(
                            plan().relations().on(side),
                            layout().toRead(side),
                            plan().select(segment, side),
                            sink);
                return inJava == null
                    ? comparison.feed(side, reader)
                    : comparison.feed(side, inJava, reader);
              });
      FirstRead judge = new FirstRead(plan(), pager);
      boolean duplicateKeys =
          plan().hasStrays()
              ? comparison.finish(sides.cancellation(), elsewhereThan(segment), judge)
              : comparison.finish(sides.cancellation(), judge);
      return new Answer.Compared(Counts.of(counts), judge.finish(sides, duplicateKeys));
    }
  }

  /** A key that neither side gives may be gone, or only missed: the whole segment tells which. */
  Answer reread(Work.Reread work) {
    Set<List<@Nullable String>> suspects =
        work.suspects().stream().map(Suspect::key).collect(toSet());
    for (boolean byKeys = plan().showsKeys(); ; byKeys = false) {
      try (RowComparison comparison = new RowComparison(layout(), memory, reads.width())) {
        if (readAgain(work, suspects, byKeys, comparison) || !byKeys) {
          Rereading judge = new Rereading(plan(), work, pager);
          comparison.finish(reads.sides().cancellation(), judge);
          return judge.finish(reads.sides());
        }
      }
    }
  }

  private RowComparison.Elsewhere elsewhereThan(Segment share) {
    return (side, keys, sink) ->
        reads
            .sides()
            .on(side)
            .readKeys(
                plan().relations().on(side),
                layout(),
                plan().select(share.otherShares(), side),
                keys,
                sink);
  }

  /** Feeds the suspects' rows to the comparison, and returns whether some side has each key. */
  private boolean readAgain(
      Work.Reread work,
      Set<List<@Nullable String>> suspects,
      boolean byKeys,
      RowComparison comparison) {
    Set<List<@Nullable String>> seen = ConcurrentHashMap.newKeySet();
    Predicate<List<@Nullable String>> wanted =
        text -> {
          List<@Nullable String> key = Confirmation.keyToSend(plan(), text);
          if (suspects.contains(key)) {
            seen.add(key);
          }
          return seen.contains(key);
        };
    reads.ask(
        (side, queries) ->
            comparison.feed(side, wanted, sink -> readSuspects(work, byKeys, side, sink)));
    return seen.size() == suspects.size();
  }

  private void readSuspects(Work.Reread work, boolean byKeys, Side side, RowSink sink) {
    Queries queries = reads.sides().on(side);
    Relation rows = plan().relations().on(side).keeping(null);
    Selection selection = plan().select(work.segment(), side);
    List<List<@Nullable String>> keys = work.suspects().stream().map(Suspect::key).toList();
    if (byKeys) {
      queries.readKeys(
          rows, layout(), plan().shares() == null ? selection : Selection.all(side), keys, sink);
      return;
    }
    queries.read(rows, layout().toRead(side), selection, sink);
    if (plan().hasStrays()) {
      queries.readKeys(
          rows, layout(), plan().select(work.segment().otherShares(), side), keys, sink);
    }
  }

  private Plan plan() {
    return reads.plan();
  }

  private RowLayout layout() {
    return requireNonNull(plan().rows());
  }
}
