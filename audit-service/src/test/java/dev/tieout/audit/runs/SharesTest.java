package dev.tieout.audit.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharesTest {
  private record Out(Queue queue, int lane) {}

  private final List<Out> out = new ArrayList<>();
  private long clock;

  @Test
  void aSmallRunGoesAheadOfTheRestOfAHugeOne() {
    Queue huge = queue("huge", "a", "b");
    Map<String, Integer> limits = Map.of("a", 4, "b", 4);
    fill(limits, List.of(huge));
    Queue small = queue("small", "a", "b");
    out.remove(0);

    assertThat(fill(limits, List.of(huge, small))).containsExactly(small);
  }

  @Test
  void newWorkTakesTheLaneThatCameFree() {
    List<Queue> queues = List.of(queue("run", "a", "b"));
    Map<String, Integer> limits = Map.of("a", 5, "b", 8);
    fill(limits, queues);
    out.remove(2);
    fill(limits, queues);

    assertThat(out).extracting(Out::lane).containsExactly(0, 1, 3, 4, 2);
  }

  @Test
  void noConnectionIsOverloadedAndNoRunStarves() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<String> names = List.of("a", "b", "c");
      Map<String, Integer> limits =
          Map.of("a", 1 + random.nextInt(3), "b", 1 + random.nextInt(5), "c", 2);
      List<Queue> queues =
          IntStream.range(0, 6)
              .mapToObj(
                  run ->
                      queue(
                          "run" + run, names.get(random.nextInt(3)), names.get(random.nextInt(3))))
              .toList();
      out.clear();
      List<Queue> served = new ArrayList<>();
      for (int step = 0; step < 100; step++) {
        served.addAll(fill(limits, queues));
        for (String name : names) {
          assertThat(queries(name, limits.get(name)))
              .as("seed %s", seed)
              .isLessThanOrEqualTo(limits.get(name));
        }
        out.remove(random.nextInt(out.size()));
      }
      assertThat(served).as("seed %s", seed).containsAll(queues);
    }
  }

  // With a parallelism of one, a task's two sides take turns.
  private long queries(String connection, int limit) {
    return out.stream()
        .map(work -> Stream.of(work.queue().source, work.queue().target))
        .mapToLong(sides -> Math.min(limit, sides.filter(connection::equals).count()))
        .sum();
  }

  private Queue queue(String run, String source, String target) {
    return new Queue(run, source, target, Instant.ofEpochMilli(clock++));
  }

  private List<Queue> fill(Map<String, Integer> limits, List<Queue> queues) {
    Shares shares = new Shares(limits::get, queues);
    out.forEach(work -> shares.add(work.queue(), work.lane()));
    List<Queue> served = new ArrayList<>();
    for (Queue queue = shares.next(); queue != null; queue = shares.next()) {
      Out work = new Out(queue, shares.emptiestLane());
      shares.add(queue, work.lane());
      queue.serve(Instant.ofEpochMilli(clock++));
      out.add(work);
      served.add(queue);
    }
    return served;
  }
}
