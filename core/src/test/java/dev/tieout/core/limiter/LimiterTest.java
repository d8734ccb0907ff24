package dev.tieout.core.limiter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.limiter.Limiter.Claim;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class LimiterTest {
  private static final List<String> CONNECTIONS = List.of("a", "b", "c");

  @Example
  void aSmallRunGoesAheadOfTheRestOfAHugeOne() {
    Claim huge = new Claim("huge", List.of("a", "b"));
    Claim small = new Claim("small", List.of("a", "b"));
    Limiter limiter = new Limiter(name -> 4);
    limiter.count(huge, 3);

    assertThat(limiter.next(List.of(huge, small), claim -> claim)).isEqualTo(small);
  }

  @Example
  void workThatWaitsForAFullConnectionHoldsUpNoOtherOfItsRun() {
    Claim stuck = new Claim("run", List.of("a", "b"));
    Claim free = new Claim("run", List.of("c", "b"));
    Limiter limiter = new Limiter(name -> name.equals("a") ? 1 : 2);
    limiter.count(stuck, 1);

    assertThat(limiter.next(List.of(stuck, free), claim -> claim)).isEqualTo(free);
  }

  /** Every run has endless work, which ends in any order. */
  @Property(seed = "13", tries = 300)
  void noConnectionIsOverloadedAndNoRunStarves(
      @ForAll @Size(3) List<@IntRange(min = 1, max = 5) Integer> limits,
      @ForAll @IntRange(min = 1, max = 8) int runs,
      @ForAll Random random) {
    ToIntFunction<String> parallelism = name -> limits.get(CONNECTIONS.indexOf(name));
    Limiter limiter = new Limiter(parallelism);
    List<Claim> waiting = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      waiting.add(
          new Claim(
              "run " + run,
              List.of(CONNECTIONS.get(random.nextInt(3)), CONNECTIONS.get(random.nextInt(3)))));
    }
    List<Claim> out = new ArrayList<>();
    Set<Claim> served = new HashSet<>();

    for (int step = 1; step <= 400; step++) {
      Claim next;
      while ((next = limiter.next(waiting, claim -> claim)) != null) {
        limiter.count(next, 1);
        out.add(next);
        served.add(next);
        waiting.remove(next);
        waiting.add(next);
      }
      for (String name : CONNECTIONS) {
        int limit = parallelism.applyAsInt(name);
        assertThat(queries(out, name, limit)).isLessThanOrEqualTo(limit);
      }
      if (step % 100 == 0) {
        assertThat(served).containsAll(waiting);
        served.clear();
      }
      limiter.count(out.remove(random.nextInt(out.size())), -1);
    }
  }

  // With a parallelism of one, a task's two sides take turns.
  private static long queries(List<Claim> out, String connection, int limit) {
    return out.stream()
        .map(claim -> claim.connections().stream())
        .mapToLong(sides -> Math.min(limit, sides.filter(connection::equals).count()))
        .sum();
  }
}
