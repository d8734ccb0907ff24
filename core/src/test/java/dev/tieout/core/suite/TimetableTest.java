package dev.tieout.core.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimetableTest {
  private static final ZoneId UTC = ZoneId.of("UTC");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a skipped time fires at the jump | 30 2 * * *    | Europe/Warsaw       | 2027-03-26T12:00 | 03-27T01:30 03-28T01:00 03-29T00:30
          a repeated time fires once       | 30 2 * * *    | Europe/Warsaw       | 2027-10-29T12:00 | 10-30T00:30 10-31T00:30 11-01T01:30
          asked within the repeated hour   | 30 2 * * *    | Europe/Warsaw       | 2027-10-31T01:10 | 11-01T01:30
          skipped times fire as one        | 0,30 2,3 * * *| Europe/Warsaw       | 2027-03-27T12:00 | 03-28T01:00 03-28T01:30 03-29T00:00
          hourly in spring                 | 15 * * * *    | America/New_York    | 2027-03-14T06:00 | 03-14T06:15 03-14T07:15 03-14T08:15
          hourly in autumn                 | 0 * * * *     | America/New_York    | 2027-11-07T04:30 | 11-07T05:00 11-07T06:00 11-07T07:00
          a midnight that is skipped       | 0 0 * * *     | America/Santiago    | 2027-09-04T00:00 | 09-04T04:00 09-05T04:00 09-06T03:00
          a jump of half an hour           | 15 2 * * *    | Australia/Lord_Howe | 2027-10-02T00:00 | 10-02T15:30 10-03T15:15
          names in any case                | 0 6 * jan fri | UTC                 | 2027-01-02T00:00 | 01-08T06:00 01-15T06:00
          Sunday as 7                      | 0 6 * * 6-7   | UTC                 | 2027-01-01T00:00 | 01-02T06:00 01-03T06:00 01-09T06:00
          a weekend by name                | 0 6 * * SAT-SUN | UTC               | 2027-01-01T00:00 | 01-02T06:00 01-03T06:00 01-09T06:00
          a week from Sunday               | 0 2 * * SUN-THU | UTC               | 2027-01-07T00:00 | 01-07T02:00 01-10T02:00 01-11T02:00
          either day counts                | 0 0 13 * MON  | UTC                 | 2027-01-10T00:00 | 01-11T00:00 01-13T00:00 01-18T00:00
          short months                     | 0 0 31 * *    | UTC                 | 2027-01-31T00:00 | 03-31T00:00 05-31T00:00
          """)
  void firesAt(String what, String cron, ZoneId zone, String after, String times) {
    List<Instant> expected =
        Stream.of(times.split(" ")).map(time -> Instant.parse("2027-" + time + ":00Z")).toList();
    Timetable timetable = new Timetable(new Schedule(cron, zone));

    assertThat(
            Stream.iterate(Instant.parse(after + ":00Z"), timetable::after)
                .skip(1)
                .limit(expected.size()))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void waitsForALeapDay() {
    assertThat(
            new Timetable(new Schedule("0 0 29 2 *", UTC))
                .after(Instant.parse("2028-02-29T00:00:00.5Z")))
        .isEqualTo("2032-02-29T00:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "@daily",
        "0 2 * *",
        "0 0 2 * * *",
        "0 2 * * ?",
        "60 2 * * *",
        "0 24 * * *",
        "0 2 0 * *",
        "0 2 * 13 *",
        "0 2 * * 8",
        "*/0 * * * *",
        "0 2 L * *",
        "0 2 * * someday",
        "0 0 30 2 *",
        "0 22-2 * * *",
        "0 2 1, * *",
        "99999999999 * * * *"
      })
  void refuses(String cron) {
    assertThat(Timetable.problemOf(new Schedule(cron, UTC))).isPresent();
  }

  @Test
  void agreesWithLookingAtEveryMinute() {
    Random random = new Random(8);
    for (int round = 0; round < 300; round++) {
      Field minute = Field.random(random, 0, 59);
      Field hour = Field.random(random, 0, 23);
      Field day = Field.random(random, 1, 28);
      Field month = Field.random(random, 1, 12);
      Field weekday = Field.random(random, 0, 6);
      String cron = String.join(" ", minute.text, hour.text, day.text, month.text, weekday.text);
      LocalDateTime after = LocalDateTime.of(2027, 1, 1, 0, 0).plusMinutes(random.nextInt(900_000));
      boolean eitherDay = !day.text.equals("*") && !weekday.text.equals("*");

      LocalDateTime time = after;
      boolean onDay;
      do {
        time = time.plusMinutes(1);
        boolean byDate = day.has(time.getDayOfMonth());
        boolean byWeekday = weekday.has(time.getDayOfWeek().getValue() % 7);
        onDay = eitherDay ? byDate || byWeekday : byDate && byWeekday;
      } while (!(onDay
          && minute.has(time.getMinute())
          && hour.has(time.getHour())
          && month.has(time.getMonthValue())));

      assertThat(new Timetable(new Schedule(cron, UTC)).after(after.toInstant(ZoneOffset.UTC)))
          .as("%s after %s", cron, after)
          .isEqualTo(time.toInstant(ZoneOffset.UTC));
    }
  }

  private record Field(String text, BitSet values) {
    static Field random(Random random, int least, int most) {
      BitSet values = new BitSet();
      int kind = random.nextInt(5);
      if (kind < 3) {
        int step = kind == 0 ? 2 + random.nextInt(4) : 1;
        for (int value = least; value <= (most == 28 ? 31 : most); value += step) {
          values.set(value);
        }
        return new Field(step == 1 ? "*" : "*/" + step, values);
      }
      List<String> parts = new ArrayList<>();
      for (int part = random.nextInt(3); part >= 0; part--) {
        int from = random.nextInt(least, most + 1);
        int to = random.nextBoolean() ? from : random.nextInt(from, most + 1);
        int step = 1 + random.nextInt(2);
        for (int value = from; value <= to; value += step) {
          values.set(value);
        }
        parts.add(from == to ? "" + from : from + "-" + to + (step == 1 ? "" : "/" + step));
      }
      return new Field(String.join(",", parts), values);
    }

    boolean has(int value) {
      return values.get(value);
    }
  }
}
