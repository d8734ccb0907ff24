package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A ledger that the first release wrote. Every later one must open it, so never make it anew. */
class StoredLedgerTest {
  private static final Path STORED = Path.of("src/test/resources/ledger-format-1");
  private static final String HEAD =
      "0bfd37f9c36506fab5720bea7cc2c2173771fca9d03072762b1e8a3dec86f5a9";

  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void copyTheLedger() throws IOException {
    session = new Session(folder);
    try (Stream<Path> paths = Files.walk(STORED)) {
      for (Path path : paths.toList()) {
        Files.copy(path, folder.resolve("ledger").resolve(STORED.relativize(path)));
      }
    }
  }

  @Test
  void canBeListedShownAndExported() {
    assertThat(session.withLedger("history", "--table", "payments").exits(0).out().lines())
        .hasSize(4);
    assertThat(session.withLedger("show", "latest").exits(0).out()).contains("branch=York");
    session
        .withLedger("show", "20261225-100356-8pwr56", "--rows-out", session.path("rows.csv"))
        .exits(0);
    assertThat(folder.resolve("rows.csv")).content().contains("payments,hash,MODIFIED,1,5,amount,");
  }

  @Test
  void anAuditLogOfThatReleaseOpensToo() {
    assertThat(session.tieout("show", "src/test/resources/audit-log-format-1.json").exits(0).out())
        .contains("branch=York");
  }

  @Test
  void verifiesAndTakesNewEntries() {
    assertThat(session.withLedger("ledger", "verify").exits(0).out()).contains("4 entries", HEAD);
    session.run(Session.DATABASES + Session.SAME).exits(0);
    assertThat(session.withLedger("ledger", "verify", "--head", HEAD).exits(0).out())
        .contains("5 entries");
  }
}
