package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.MemoryBudget;
import dev.tieout.core.compare.RowComparison;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.verdict.Suspect;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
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
    List<List<@Nullable String>> keys = work.suspects().stream().map(Suspect::key).toList();
    return compareKeys(
        work.segment(),
        keys,
        Both.from(side -> plan().relations().on(side).keeping(null)),
        key -> false,
        (comparison, counts) -> {
          Rereading judge = new Rereading(plan(), work, pager);
          comparison.finish(reads.sides().cancellation(), judge);
          return judge.finish(reads.sides());
        });
  }

  /**
   * A repair deletes rows, so in a recheck a plain key that neither side gives is taken to be gone.
   */
  Answer listed(Work.Listed work) {
    return compareKeys(
        work.segment(),
        work.keys(),
        plan().relations(),
        key -> plan().listsRows() && isPlain(key),
        (comparison, counts) -> {
          FirstRead judge = new FirstRead(plan(), pager);
          boolean duplicateKeys = comparison.finish(reads.sides().cancellation(), judge);
          return new Answer.Compared(counts, judge.finish(reads.sides(), duplicateKeys));
        });
  }

  private Answer compareKeys(
      Segment segment,
      List<List<@Nullable String>> keys,
      Both<Relation> relations,
      Predicate<List<@Nullable String>> neverMissed,
      BiFunction<RowComparison, Counts, Answer> judge) {
    Set<List<@Nullable String>> asked = new HashSet<>(keys);
    for (boolean byKeys = plan().showsKeys(); ; byKeys = false) {
      Set<List<@Nullable String>> seen = ConcurrentHashMap.newKeySet();
      Predicate<List<@Nullable String>> wanted =
          text -> {
            List<@Nullable String> key = Confirmation.keyToSend(plan(), text);
            if (asked.contains(key)) {
              seen.add(key);
            }
            return seen.contains(key);
          };
      boolean lookUp = byKeys;
      try (RowComparison comparison = new RowComparison(layout(), memory, reads.width())) {
        Both<Long> counts =
            reads.ask(
                (side, queries) ->
                    comparison.feed(
                        side,
                        wanted,
                        sink -> readKeys(relations.on(side), segment, keys, lookUp, side, sink)));
        if (!byKeys || asked.stream().allMatch(neverMissed.or(seen::contains))) {
          return judge.apply(comparison, Counts.of(counts));
        }
      }
      if (plan().listsRows() && !reads.sides().allowStreaming()) {
        throw new Failure(
            "only every row would show that a listed key is gone, which allow_streaming: false forbids; recheck the whole table");
      }
    }
  }

  /** Whole numbers, and text that every character set and collation finds by its literal. */
  private boolean isPlain(List<@Nullable String> key) {
    return IntStream.range(0, key.size())
        .allMatch(
            index -> {
              ColumnPair column = layout().keys().get(index);
              return column.both(ColumnType::whole)
                  || (column.both(type -> type.textual() || type.kind() == ColumnType.Kind.UUID)
                      && StringUtils.isAsciiPrintable(key.get(index)));
            });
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

  private void readKeys(
      Relation rows,
      Segment segment,
      List<List<@Nullable String>> keys,
      boolean byKeys,
      Side side,
      RowSink sink) {
    Queries queries = reads.sides().on(side);

    Selection selection = plan().select(segment, side);
    if (byKeys) {
      queries.readKeys(
          rows, layout(), plan().shares() == null ? selection : Selection.all(side), keys, sink);
      return;
    }
    queries.read(rows, layout().toRead(side), selection, sink);
    if (plan().hasStrays()) {
      queries.readKeys(rows, layout(), plan().select(segment.otherShares(), side), keys, sink);
    }
  }

  private Plan plan() {
    return reads.plan();
  }

  private RowLayout layout() {
    return requireNonNull(plan().rows());
  }
}
