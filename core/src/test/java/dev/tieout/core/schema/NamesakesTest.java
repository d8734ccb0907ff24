package dev.tieout.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.catalog.UniqueKey;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NamesakesTest {
  @Property(seed = "13", tries = 300)
  void eachNameIsPairedOnceOrAloneWhicheverSideIsFirst(
      @ForAll @Size(max = 6)
          Set<@Chars({'a', 'A', 'b', '_'}) @StringLength(min = 1, max = 3) String> source,
      @ForAll @Size(max = 6)
          Set<@Chars({'a', 'A', 'b', '_'}) @StringLength(min = 1, max = 3) String> target) {
    Both<List<String>> names = new Both<>(List.copyOf(source), List.copyOf(target));
    Namesakes<String> found = Namesakes.of(names, name -> name);

    for (Side side : Side.values()) {
      assertThat(
              Stream.concat(
                  found.pairs().stream().map(pair -> pair.on(side)),
                  found.alone().on(side).stream()))
          .containsExactlyInAnyOrderElementsOf(names.on(side));
    }
    assertThat(Namesakes.of(new Both<>(names.target(), names.source()), name -> name).pairs())
        .map(pair -> new Both<>(pair.target(), pair.source()))
        .containsExactlyInAnyOrderElementsOf(found.pairs());
  }

  @Test
  void aMappingSettlesWhatNamesAloneCannot() {
    Both<List<String>> names =
        new Both<>(List.of("UnitPrice", "unit price"), List.of("unit_price", "cost"));
    ColumnChoices mapped =
        new ColumnChoices(List.of("unitprice"), List.of(), List.of(), Map.of("UNIT PRICE", "Cost"));

    assertThat(Namesakes.of(names, name -> name).pairs()).isEmpty();
    assertThat(Namesakes.of(names, name -> name, Map.of("unit price", "cost"), true).targets())
        .containsEntry("UnitPrice", "unit_price");
    assertThat(Unpaired.among(names, mapped, false)).isEmpty();
  }

  @Test
  void theKeyIsTheFirstThatBothSidesHaveUnderTheSourcesNames() {
    List<Both<String>> pairs = List.of(new Both<>("OrderId", "order_id"), new Both<>("No", "no"));
    List<UniqueKey> source = List.of(new UniqueKey(List.of("No", "Shard")));
    List<UniqueKey> target =
        List.of(new UniqueKey(List.of("row_id")), new UniqueKey(List.of("order_id", "no")));

    assertThat(UniqueKey.firstShared(pairs, side -> side.of(source, target)))
        .containsExactly("OrderId", "No");
    assertThat(UniqueKey.firstShared(pairs, side -> source)).isEmpty();
  }
}
