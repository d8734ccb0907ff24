package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.engines.duckdb.DuckDbProvider;
import dev.tieout.engines.postgres.PostgresProvider;
import dev.tieout.engines.snowflake.SnowflakeProvider;
import dev.tieout.engines.sqlite.SqliteProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionUrlTest {

  @Test
  void onlyALocalServerGoesWithoutVerifiedTlsUnasked() {
    assertThat(database("postgresql://ann@localhost/shop"))
        .isEqualTo(
            new PostgresProvider.Postgres(
                "localhost", 5432, "shop", "ann", Secret.EMPTY, true, Map.of()));
    assertThat(postgres("postgres://ann@db.example.com:6432/shop").allowInsecure()).isFalse();
    assertThat(postgres("postgres://ann@localhost.example.com/shop").allowInsecure()).isFalse();
    assertThat(postgres("postgres://ann@[::1]/shop?sslmode=verify-full").allowInsecure()).isFalse();
    PostgresProvider.Postgres required =
        postgres("postgres://ann@db.example.com/shop?sslmode=require");
    assertThat(required.allowInsecure()).isTrue();
    assertThat(required.params()).containsExactly(Map.entry("sslmode", Secret.of("require")));
  }

  @Test
  void aPasswordIsReadAsPastedAndNeverShown() {
    for (String password : List.of("plain", "p@ss/w#rd?", "a:b+c", "12/34")) {
      ConnectionUrl url = parse("postgresql://ann:" + password + "@db:5433/shop");
      PostgresProvider.Postgres server = (PostgresProvider.Postgres) url.connection().database();
      assertThat(server.password().reveal()).isEqualTo(password);
      assertThat(url.shown()).isEqualTo("postgresql://ann@db:5433/shop");
    }
    assertThat(postgres("postgresql://ann:a%40b@db/shop").password().reveal()).isEqualTo("a@b");
    assertThat(postgres("postgresql://db:5433/shop?user=ann&password=a@b").host()).isEqualTo("db");
    assertThat(parse("mysql://db/shop?password=a@b&user=ann").shown())
        .isEqualTo("mysql://db/shop?user=ann");
    assertThat(parse("jdbc:postgresql://db/shop?user=ann&password=x1").shown())
        .isEqualTo("jdbc:postgresql://db/shop?user=ann");
    assertThat(parse("jdbc:sqlserver://db;password={a;b};user=ann").shown())
        .isEqualTo("jdbc:sqlserver://db;user=ann");
    assertThat(parse("jdbc:oracle:thin:ann/x1@//db/shop").shown()).doesNotContain("x1");
  }

  @Test
  void theEnvironmentGivesAPasswordThatTheUrlLacks() {
    Map<String, String> environment = Map.of("PGPASSWORD", "usual");
    assertThat(
            List.of(
                ConnectionUrl.parse("postgresql://ann@db/shop", "it", null, environment, Map.of()),
                ConnectionUrl.parse("postgresql://ann@db/shop", "it", "own", environment, Map.of()),
                ConnectionUrl.parse(
                    "postgresql://ann:url@db/shop", "it", "own", environment, Map.of())))
        .extracting(
            url -> ((PostgresProvider.Postgres) url.connection().database()).password().reveal())
        .containsExactly("usual", "own", "url");
  }

  @Test
  void aSnowflakeUrlNamesTheAccountDatabaseAndSchema() {
    SnowflakeProvider.Snowflake account =
        (SnowflakeProvider.Snowflake)
            database("snowflake://ann@acme-prod/SALES/PUBLIC?warehouse=SMALL&role=AUDIT");
    assertThat(
            List.of(
                account.account(),
                account.databases(),
                account.schema(),
                account.warehouse(),
                account.role()))
        .containsExactly("acme-prod", List.of("SALES"), "PUBLIC", "SMALL", "AUDIT");
  }

  @Test
  void aDatabaseFileIsKnownByItsContent(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("shop.db"), "SQLite format 3\0");
    assertThat(database(file.toString())).isEqualTo(new SqliteProvider.Sqlite(file));
    Files.writeString(file, "12345678DUCK1234");
    assertThat(database(file.toString())).isEqualTo(new DuckDbProvider.DuckDb(file.toString()));
    Files.writeString(file, "PK");
    assertThatThrownBy(() -> parse(file.toString())).hasMessageContaining("saved as CSV");
  }

  @Test
  void aRefusalDoesNotRepeatThePassword() {
    for (String url :
        List.of(
            "postgresql://ann:hunter%2@db/shop",
            "postgresql://ann:hunter/shop",
            "postgresql://ann:hunter@db:99999/shop",
            "postgresql://ann:hunter@db/shop/orders",
            "mongodb://ann:hunter@db/shop",
            "ann:hunter@db/shop")) {
      assertThatThrownBy(() -> parse(url), url)
          .isInstanceOf(SuiteRefusedException.class)
          .hasMessageNotContaining("hunter");
    }
  }

  @Test
  void noFormOfJdbcUrlShowsAnyOfItsSecret() {
    for (String url :
        List.of(
            "jdbc:postgresql://db/shop?password=a;hunter&user=ann",
            "jdbc:sqlserver://db;password=a&hunter;user=ann",
            "jdbc:teradata://db/USER=ann,PASSWORD=hunter",
            "jdbc:teradata://db/PASSWORD='a,hunter',USER=ann",
            "jdbc:mysql://ann:hunter==@db/shop",
            "jdbc:bigquery://db;OAuthPvtKey=hunter",
            "jdbc:other://db?api_key=hunter",
            "trino://ann@db?extraCredentials=key:hunter")) {
      assertThat(parse(url).shown()).contains("//", "db").doesNotContain("hunter");
    }
  }

  @Test
  void aSecretMayBeAsLongAsAPrivateKey() {
    String key = "k".repeat(20_000);
    assertThat(parse("jdbc:snowflake://db?private_key_base64=" + key + "&user=ann").shown())
        .isEqualTo("jdbc:snowflake://db?user=ann");
  }

  private static PostgresProvider.Postgres postgres(String url) {
    return (PostgresProvider.Postgres) database(url);
  }

  private static Database database(String url) {
    return parse(url).connection().database();
  }

  private static ConnectionUrl parse(String url) {
    return ConnectionUrl.parse(url, "the source", null, Map.of(), Map.of());
  }
}
