package dev.tieout.core.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "90s,PT90S,90s",
    "1h30m,PT90M,90m",
    "1.5h,PT90M,90m",
    "14d,P14D,2w",
    "-30m,PT-30M,-30m",
    "250ms,PT0.25S,250ms",
    "0,PT0S,0s",
    "+1d 2h,PT26H,26h"
  })
  void readsAndWrites(String text, Duration duration, String written) {
    assertThat(Durations.parse(text)).contains(duration);
    assertThat(Durations.format(duration)).isEqualTo(written);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "30", "1M", "1y", "5 minutes", "1h-5m", "999999999w"})
  void refusesWhatIsAmbiguous(String text) {
    assertThat(Durations.parse(text)).isEmpty();
  }
}
