package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.engines.query.TableNames;
import dev.tieout.engines.spi.Dialect;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableNamesTest {
  private final Dialect foldsDown = Blocks.dialect("postgresql");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bins|[[bins]]
          BINS|[[BINS], [bins]]
          Yard.Bins|[[Yard, Bins], [Yard, bins], [yard, Bins], [yard, bins]]
          db.yard.old bins|[[db, yard, old bins]]
          "Yard.2"."a""B"|[[Yard.2, a"B]]
          `Yard.2`.`a``B`|[[Yard.2, a`B]]
          [Yard.2].[Bins]|[[Yard.2, Bins]]
          """)
  void triesEachUnquotedPartAsWrittenAndThenFolded(String name, String candidates) {
    assertThat(TableNames.candidates(name, foldsDown)).hasToString(candidates);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".bins", "bins.", "yard..bins", "a.b.c.d"})
  void refusesWhatIsNotOneToThreeParts(String name) {
    assertThatThrownBy(() -> TableNames.candidates(name, foldsDown))
        .hasMessageContaining("one to three dotted parts");
  }
}
