package dev.tieout.core.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.ComparisonSettings;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.TimestampPrecision;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A database may hold twelve digits of a second, of which a timestamp is read with nine. */
class TemporalRulesTest {
  private static final Column PICOSECONDS =
      new Column("at", new ColumnType(ColumnType.Kind.TIMESTAMP, "timestamp", 12));

  private final List<String> warnings = new ArrayList<>();

  @Test
  void aTypeOfPicosecondsIsComparedToTheNanosecond() {
    ColumnPair pair =
        new Rules(true, ComparisonSettings.NONE, warnings::add).forKey(PICOSECONDS, PICOSECONDS);
    List<String> texts = new ArrayList<>();
    RowSink sink = ComparedText.sink(List.of(pair), Side.SOURCE, texts::addAll);

    sink.column(0).moment(0, 123_456_789);
    sink.endRow();

    assertThat(texts).containsExactly("1970-01-01 00:00:00.123456789");
    assertThat(warnings).isEmpty();
  }

  @Test
  void picosecondsCannotBeComparedExactly() {
    ColumnSettings exact =
        new ColumnSettings(
            null,
            TimestampPrecision.EXACT,
            null,
            null,
            false,
            false,
            false,
            false,
            LostDigits.WITHIN_THRESHOLD,
            null);
    TemporalRules rules = new TemporalRules(true, warnings::add);

    assertThatThrownBy(() -> rules.dated("at", PICOSECONDS.type(), PICOSECONDS.type(), exact))
        .hasMessageContaining("cannot be compared exactly");
  }

  @Test
  void aValueWithMoreDigitsThanItsTypeClaimsKeepsThem() {
    Column seconds = new Column("at", new ColumnType(ColumnType.Kind.TIMESTAMP, "timestamp", 0));
    Column day = new Column("on", ColumnType.of(ColumnType.Kind.DATE, "date"));
    Column cents = new Column("fee", new ColumnType(ColumnType.Kind.DECIMAL, "decimal", 2));
    Rules rules = new Rules(true, ComparisonSettings.NONE, warnings::add);
    List<String> texts = new ArrayList<>();
    RowSink sink =
        ComparedText.sink(
            Stream.of(seconds, day, cents).map(column -> rules.forKey(column, column)).toList(),
            Side.SOURCE,
            texts::addAll);

    sink.column(0).moment(0, 5000);
    sink.column(1).moment(60, 0);
    sink.column(2).exact(1234, 3);
    sink.endRow();

    assertThat(texts)
        .containsExactly("1970-01-01 00:00:00.000005000", "1970-01-01 00:01:00.000000000", "1.234");
  }
}
