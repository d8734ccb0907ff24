package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.localstack.PostgresServer;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedStack.Resolver.class)
class LedgerTest {
  private static final int PORT_LINE = 3;

  @ParameterizedTest
  @CsvSource({"ledger_entry, entry", "ledger_table, name", "ledger_finding, lines"})
  void postgresItselfRefusesToChangeTheLedger(String table, String column, SharedStack stack)
      throws Exception {
    stack.api.awaitReport(stack.api.submit(SharedStack.suite("kept", "prices")));

    try (Connection owner = auditDatabase(stack);
        Statement statement = owner.createStatement()) {
      for (String change :
          List.of("UPDATE %s SET %s = %2$s", "DELETE FROM %s", "TRUNCATE %s CASCADE")) {
        assertThatThrownBy(() -> statement.execute(change.formatted(table, column)))
            .hasMessageContaining("append-only");
      }
    }
    assertThat(stack.api.get("/ledger/verify").get("intact").asBoolean()).isTrue();
  }

  private static Connection auditDatabase(SharedStack stack) throws Exception {
    String port =
        Files.readAllLines(stack.data.resolve("postgres/data/postmaster.pid")).get(PORT_LINE);
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
        PostgresServer.USER,
        Files.readString(stack.data.resolve("postgres/password")).strip());
  }
}
