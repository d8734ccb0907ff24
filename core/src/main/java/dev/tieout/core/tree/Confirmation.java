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

  private static final int KEYS_PER_TASK = 5000;
  private static final int CHARACTERS_PER_TASK = 300_000;

  private Confirmation() {}

  /** How a suspect is known in messages, which hold no key under {@code count_only}. */
  public static List<@Nullable String> keyToSend(Plan plan, List<@Nullable String> key) {
    return plan.showsKeys() ? key : List.of(ComparedText.digest(key));
  }

  /** The children of a fetch: tasks that together read all its suspects. */
  public static List<Task> tasksAfter(Task fetch, List<Suspect> suspects) {
    Segment segment = ((Work.Fetch) fetch.work()).segment();

    List<Work> works = new ArrayList<>();
    int from = 0;
    int characters = 0;
    for (int to = 1; to <= suspects.size(); to++) {
      characters += suspects.get(to - 1).key().toString().length();
      if (to == suspects.size() || to - from == KEYS_PER_TASK || characters > CHARACTERS_PER_TASK) {
        works.add(new Work.Reread(segment, List.copyOf(suspects.subList(from, to)), 0));
        from = to;
        characters = 0;
      }
    }
    return Task.numbered(fetch.path() + ".", works);
  }
}
