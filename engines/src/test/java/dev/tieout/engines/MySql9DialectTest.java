package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.verdict.ReconciliationReport;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MySql9DialectTest extends MySqlContract {
  @Override
  EngineUnderTest engine() {
    return new MySql(9, Set.of(Hash.SHA256));
  }

  @Test
  void aSuiteThatAsksForMd5IsStreamedWithAWarning() {
    rig.source("id int, v int", "1, 1", "2, 2").target("id int, v int", "1, 1", "2, 3");

    ReconciliationReport report = rig.reconcile(KEY, "hash_algorithm: md5");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [v]");
    assertThat(report.warnings()).singleElement().asString().contains("every row was read");
  }
}
