package dev.tieout.core.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.suite.Threshold.PercentageMode;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThresholdTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
              ,    , SOURCE,       5,  5.00, true
              ,    , SOURCE,       5,  5.01, false
             0,    , SOURCE,       5,  5.01, false
           0.1,    , SOURCE,     0.2,   0.3, true
           0.1,    , SOURCE,     0.3,  0.19, false
              , 0.1, SOURCE,     100,    90, true
              , 0.1, TARGET,     100,    90, false
              , 0.1, SOURCE,    -100,  -110, true
              ,  99, SOURCE,       0, 0.001, false
              , 0.1, SOURCE,       0,     0, true
              , 0.2, SYMMETRIC,   90,   110, true
              , 0.2, SYMMETRIC,   90,   111, false
              , 1.9, SYMMETRIC,   -1,     1, false
             1, 0.1, SOURCE,       1,     2, true
             1, 0.1, SOURCE,     100,   110, true
             1, 0.1, SOURCE,     100,   111, false
          """)
  void acceptsADifferenceUpToEitherLimit(
      BigDecimal absolute,
      BigDecimal percentage,
      PercentageMode mode,
      BigDecimal source,
      BigDecimal target,
      boolean accepted) {
    assertThat(new Threshold(absolute, percentage, mode).accepts(source, target))
        .isEqualTo(accepted);
  }
}
