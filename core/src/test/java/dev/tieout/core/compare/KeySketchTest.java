package dev.tieout.core.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeySketchTest {
  private static final Column TEXT = new Column("k", ColumnType.of(ColumnType.Kind.TEXT, "text"));
  private static final List<ColumnPair> KEY =
      List.of(new ColumnPair(TEXT, TEXT, Rule.of(Rule.Form.TEXT)));

  @Test
  void givesExactlyTheKeysThatDifferOrNone() {
    Random random = new Random(18);
    int named = 0;
    for (int round = 0; round < 200; round++) {
      KeySketch sketch = new KeySketch();
      Set<List<String>> differing = new HashSet<>();
      int wanted = 1 + random.nextInt(round % 2 == 0 ? 200 : 1200);
      while (differing.size() < wanted) {
        String key =
            "é"
                + Long.toString(
                        random.nextLong() >>> random.nextInt(50), 2 + 34 * random.nextInt(2))
                    .replaceFirst("(.{43}).*", "$1");
        differing.add(List.of(key));
        add(sketch, key, random.nextLong());
        if (random.nextBoolean()) {
          add(sketch, key, -random.nextLong());
        }
        long same = random.nextLong();
        add(sketch, "same" + same, same);
        add(sketch, "same" + same, -same);
      }

      Optional<List<List<String>>> keys = KeySketch.keysIn(sketch.sums(), KEY);

      keys.ifPresent(found -> assertThat(new HashSet<>(found)).isEqualTo(differing));
      named += keys.isPresent() && round % 2 == 0 ? 1 : 0;
    }
    assertThat(named).isGreaterThan(95);
  }

  @Test
  void aKeyThatIsTooLongNamesNoOtherEither() {
    KeySketch sketch = new KeySketch();
    add(sketch, "short", 5);
    add(sketch, "x".repeat(46), 7);

    assertThat(KeySketch.keysIn(sketch.sums(), KEY)).isEmpty();
  }

  private static void add(KeySketch sketch, String key, long hash) {
    RowBuffer row = new RowBuffer();
    row.addText(key);
    row.addTo(sketch, 1, hash);
  }
}
