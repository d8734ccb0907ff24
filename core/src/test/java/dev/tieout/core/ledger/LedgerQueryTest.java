package dev.tieout.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerQueryTest {
  private final EntrySummary entry =
      EntrySummary.of(
          Head.EMPTY, Entries.entry("r", "2026-03-05T23:59:59Z", new FindingsDigest().finish()));

  @ParameterizedTest
  @CsvSource({
    "invoice, true",
    "SALES.INVOICE, true",
    "silver.invoice_v2, true",
    "voice, false",
    "gold.invoice, false"
  })
  void aTableMatchesEitherSideWithOrWithoutItsQualifiers(String table, boolean matches) {
    assertThat(LedgerQuery.parse(null, null, null, table, null, null, null).matches(entry))
        .isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-05, 2026-03-05, true",
    "2026-03-06, , false",
    ", 2026-03-04, false",
    "2026-03-06T00:59:59+01:00, , true",
    ", 2026-03-05T23:59:59Z, false"
  })
  void datesAreWholeDaysInUtc(String since, String until, boolean matches) {
    assertThat(LedgerQuery.parse(null, null, null, null, null, since, until).matches(entry))
        .isEqualTo(matches);
  }

  @Test
  void refusesWhatItCannotRead() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LedgerQuery.parse(null, null, null, null, "ok", null, null))
        .withMessageContaining("passed, within_threshold");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LedgerQuery.parse(null, null, null, null, null, "05/03/2026", null))
        .withMessageContaining("2026-01-31");
  }
}
