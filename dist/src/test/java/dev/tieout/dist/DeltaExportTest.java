package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.Resolver.class)
class DeltaExportTest {
  @TempDir Path folder;

  @Test
  void theServicesLedgerBecomesAPartitionedTableThatGrowsByWhatIsNew(SharedStack stack)
      throws Exception {
    String run = stack.api.submit(SharedStack.suite("exported", "prices"));
    stack.api.awaitReport(run);
    export(stack);
    String later = stack.api.submit(SharedStack.suite("exported", "orders"));
    stack.api.awaitReport(later);

    assertThat(export(stack).get("added").asInt()).isOne();
    JsonNode repeated = export(stack);

    assertThat(repeated.get("added").asInt()).isZero();
    assertThat(repeated.get("head")).isEqualTo(stack.api.get("/ledger/verify").get("head"));
    assertThat(
            select(
                "concat_ws(' ', table_pair, layer, kind, key, run_date = CAST(run_ts AT TIME ZONE 'UTC' AS date))",
                run))
        .containsExactly("shop.prices -> copy.prices hash MODIFIED {\"id\":\"5\"} true");
    assertThat(select("key", later)).hasSize(8).doesNotHaveDuplicates();
  }

  private JsonNode export(SharedStack stack) throws Exception {
    ProcessBuilder command =
        Installed.tieout(
            folder,
            "ledger",
            "export",
            "--format",
            "delta",
            "--to",
            "audit log",
            "-o",
            "json",
            "--server",
            stack.api.url());
    command.environment().put("TIEOUT_TOKEN", stack.api.token());
    Outcome outcome = Outcome.of(command);
    assertThat(outcome.err()).isEmpty();
    return Api.JSON.readTree(outcome.out());
  }

  /** DuckDB reads the data files; the log is read by Spark, in the heavy profile. */
  private List<String> select(String expression, String run) throws SQLException {
    String files = folder.resolve("audit log/run_date=*/*/*.parquet").toString();
    List<String> values = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows =
            duckDb
                .createStatement()
                .executeQuery(
                    "SELECT %s FROM '%s' WHERE run_id = '%s'".formatted(expression, files, run))) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
