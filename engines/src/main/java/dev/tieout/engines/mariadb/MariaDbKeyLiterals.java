package dev.tieout.engines.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.engines.sql.KeyLiterals;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/** Keys as MariaDB and MySQL write them. */
final class MariaDbKeyLiterals implements KeyLiterals {
  @Override
  public String binary(String hex) {
    return "x'" + hex + "'";
  }

  /** A latin1 column against an emoji is an "illegal mix of collations". */
  @Override
  public boolean comparesAnyText() {
    return false;
  }

  @Override
  public String instant(String utc) {
    LocalDateTime time = requireNonNull(Moments.parse(utc));
    BigDecimal seconds =
        BigDecimal.valueOf(ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), time), 6);
    return "FROM_UNIXTIME(" + Numbers.plain(seconds) + ")";
  }
}
