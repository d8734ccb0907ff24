package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.compare.MemoryBudget;
import dev.tieout.core.compare.RowWidth;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.StructureCheck;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.schema.StructureComparison;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.StructureFinding;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Executes tasks. One runner serves a whole process, whose tasks share its memory budget. */
public final class TaskRunner {
  private static final long HEAP_PER_WIDE_TASK = 240L << 20;

  private final Databases databases;
  private final Headroom headroom = Headroom.ofThisMachine();
  private final Semaphore wideTasks =
      new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PER_WIDE_TASK), true);
  private final MemoryBudget memory = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

  public TaskRunner(Databases databases) {
    this.databases = databases;
  }

  /** Runs a task whose rows nobody watches. */
  public TaskResult run(
      Plan plan, Task task, Cancellation cancellation, Consumer<FindingPage> pages) {
    return run(databases, plan, task, cancellation, pages, new LongAdder());
  }

  /**
   * Runs one task, handing over its pages of findings before it returns. Pages follow the last
   * query, so a retry never repeats one.
   *
   * @param asked the runner's databases, as this task is to ask them
   * @param rowsRead counts the source's rows while they are fetched
   * @throws Failure only if it is cancelled; any other failure is the result
   */
  public TaskResult run(
      Databases asked,
      Plan plan,
      Task task,
      Cancellation cancellation,
      Consumer<FindingPage> pages,
      LongAdder rowsRead) {
    Work work = task.work();
    Pager pager = pagerFor(plan, work, pages);
    Function<RowWidth, Sides.Outcome<Answer>> attempt =
        width ->
            Sides.attempt(
                asked,
                plan.definition(),
                cancellation,
                sides ->
                    answer(
                        work,
                        new Reads(plan, sides, !(work instanceof Work.Reread), width),
                        pager,
                        rowsRead));
    Supplier<Sides.Outcome<Answer>> narrow = () -> attempt.apply(RowWidth.NARROW);
    Sides.Outcome<Answer> outcome =
        streamsPart(plan, work) ? headroom.admit(cancellation, narrow) : narrow.get();
    if (outcome.failure() != null && outcome.failure().kind() == Failure.Kind.TOO_WIDE) {
      cancellation.acquire(wideTasks);
      try {
        outcome = attempt.apply(RowWidth.ANY);
      } finally {
        wideTasks.release();
      }
    }
    Answer answer = outcome.value();
    if (answer == null && work instanceof Work.Gap) {
      answer = new Answer.Gap(false); // only an explanation is lost
    } else if (answer == null) {
      Failure failure = requireNonNull(outcome.failure());
      answer =
          failure.kind() == Failure.Kind.TIMED_OUT && Branching.splitsAfterTimeout(work)
              ? new Answer.TooSlow()
              : new Answer.Failed(failure.getMessage());
    }
    return new TaskResult(
        task.path(),
        answer,
        pager.finish(),
        outcome.usage(),
        outcome.rowsByPart().all(List::isEmpty) ? null : outcome.rowsByPart());
  }

  private static boolean streamsPart(Plan plan, Work work) {
    return (plan.axis() != null || plan.shares() != null)
        && plan.checksum() == null
        && (work instanceof Work.Fetch || work instanceof Work.Sum);
  }

  private static Pager pagerFor(Plan plan, Work work, Consumer<FindingPage> pages) {
    if (work instanceof Work.Totals totals) {
      return new Pager(pages, plan.showsKeys(), plan.groupings().get(totals.grouping()).layer());
    }
    return new Pager(
        pages,
        plan.showsKeys() && plan.drill(),
        work instanceof Work.Schemas ? StructureFinding.LAYER : Grouping.HASH_LAYER);
  }

  private static Answer structure(Plan plan, Sides sides, Pager pager) {
    Both<Schema> schemas =
        sides.ask(
            (side, queries) -> {
              Relation planned = plan.relations().on(side);
              Reads.checkPlace(
                  planned,
                  StructureCheck.relationOf(
                      planned.dataset(), StructureCheck.placeOf(planned.dataset(), queries)));
              return queries.catalog(planned.dataset().connection()).structure(planned.table());
            });
    StructureComparison comparison =
        new StructureComparison(
            plan.definition(),
            schemas,
            Both.from(side -> sides.on(side).catalog(schemas.on(side).connection())));
    comparison.findings().forEach(pager::add);
    return new Answer.Structured(comparison.tally(), comparison.warnings());
  }

  private Answer answer(Work work, Reads reads, Pager pager, LongAdder rowsRead) {
    Plan plan = reads.plan();
    Sides sides = reads.sides();
    if (work instanceof Work.Schemas) {
      return structure(plan, sides, pager);
    }
    if (work instanceof Work.Fetch fetch) {
      return new RowReads(reads, memory, pager).fetch(fetch, rowsRead);
    }
    if (work instanceof Work.Listed listed) {
      return new RowReads(reads, memory, pager).listed(listed);
    }
    if (work instanceof Work.Reread reread) {
      return new RowReads(reads, memory, pager).reread(reread);
    }
    if (work instanceof Work.Gap gap) {
      return gap(plan, gap, sides);
    }
    if (work instanceof Work.Digest digest) {
      return Digests.compare(plan, digest, reads);
    }
    if (work instanceof Work.Sum sum) {
      return Digests.sum(plan, sum, reads);
    }
    if (work instanceof Work.Totals totals) {
      if (totals.level() == plan.groupings().get(totals.grouping()).firstLevel()) {
        // Totals do not say how many rows each dataset of a list gave.
        sides.ask(
            (side, queries) ->
                queries.each().size() > 1
                    ? queries.count(plan.relations().on(side), Long.MAX_VALUE)
                    : 0);
      }
      return new GroupComparison(plan, plan.groupings().get(totals.grouping()), reads)
          .compare(totals, pager::add);
    }
    return new Answer.Counted(
        Counts.of(
            reads.ask(
                (side, queries) -> queries.count(plan.relations().on(side), Long.MAX_VALUE))));
  }

  private static Answer gap(Plan plan, Work.Gap gap, Sides sides) {
    Side side = gap.side();
    Selection range = new Selection(Segment.of(gap.span()), side, gap.axis(), null);
    return new Answer.Gap(sides.on(side).isEmpty(plan.relations().on(side), range));
  }
}
