package dev.tieout.core.tree;

import dev.tieout.core.access.Segment;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.verdict.Suspect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shares out the keys that differ at the first read, to be read again. */
public final class Confirmation {
  /** With more differing rows than this, none is read again. */
  public static final long MAX_ROWS = 100_000;

  private Confirmation() {}

  /** How a suspect is known in messages, which hold no key under {@code count_only}. */
  public static List<@Nullable String> keyToSend(Plan plan, List<@Nullable String> key) {
    return plan.showsKeys() ? key : List.of(ComparedText.digest(key));
  }

  /** The children of a fetch: tasks that together read all its suspects. */
  public static List<Task> tasksAfter(Task fetch, List<Suspect> suspects) {
    Segment segment = ((Work.OnRows) fetch.work()).segment();

    List<Work> works = new ArrayList<>();
    Work.batches(suspects, Suspect::key)
        .forEach(some -> works.add(new Work.Reread(segment, some, 0)));
    return Task.numbered(fetch.path() + ".", works);
  }
}
