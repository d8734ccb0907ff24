package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.engines.duckdb.DuckDbProvider;
import dev.tieout.engines.jdbc.JdbcProvider;
import dev.tieout.engines.mariadb.MariaDbProvider;
import dev.tieout.engines.postgres.PostgresProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionsFileTest {
  @TempDir Path folder;

  @Test
  void aConnectionsFileIsReadAlone() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("operator.yaml"),
            """
            x-login: &login {host: db, username: app, password: "${PASSWORD}"}
            connections:
              pg:
                postgres: {<<: *login, port: "${PORT:-6543}", database: shop}
                parallelism: 2
                allow_sql: true
              maria:
                mariadb: {<<: *login, password: , params: {token: "{{now}}"}}
                allow_streaming: false
              other: {jdbc: {url: "jdbc:x://hunter2", password: 0123}}
              file: {duckdb: {database: a.duckdb}}
            """);
    ConnectionsFile read = ConnectionsFile.read(file, Map.of("PASSWORD", "hunter2 #: ["));
    assertThat(read.connections().values())
        .map(Connection::database)
        .containsExactly(
            new PostgresProvider.Postgres(
                "db", 6543, "shop", "app", Secret.of("hunter2 #: ["), false, Map.of()),
            new MariaDbProvider.MariaDb(
                new MariaDbProvider.MySqlServer(
                    "db",
                    3306,
                    null,
                    "app",
                    Secret.EMPTY,
                    false,
                    Map.of("token", Secret.of("{{now}}")))),
            new JdbcProvider.Jdbc(Secret.of("jdbc:x://hunter2"), null, Secret.of("0123"), Map.of()),
            new DuckDbProvider.DuckDb(folder.resolve("a.duckdb").toString()));
    assertThat(read.connections().get("maria").allowStreaming()).isFalse();
    assertThat(read.policies().get("pg"))
        .isEqualTo(new ConnectionPolicy(2, false, true, false, false, false));
    // The folder's random name may hold the password's digits.
    assertThat((read + Json.write(read)).replace(folder.toString(), ""))
        .doesNotContain("hunter2", "0123", "now");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      duckdb: {database: 'md:x'}|it.duckdb.database: MotherDuck is not supported
      duckdb: {motherduck_token: t}|it.duckdb.motherduck_token: MotherDuck is not supported
      athena: {region: r, role_arn: a}|name an aws_profile that assumes the role
      sqlite: {database: a, role_arn: a}|role_arn: unknown key
      name: none|needs exactly one of the blocks postgres, mysql, mariadb, duckdb, file, sqlite,
      """)
  void aBlockSaysWhatItCannotTake(String block, String reason) {
    assertThatThrownBy(() -> Blocks.suite(block))
        .message()
        .containsPattern(reason.replace("blocks ", "blocks .*"));
  }

  @Test
  void aSuiteKnowsTheFilesOfItsConnections() {
    for (String block :
        List.of("duckdb: {database: %s}", "sqlite: {database: %s}", "file: {path: %s}")) {
      assertThat(Blocks.suite(block.formatted("a.csv")).files())
          .containsExactly(Path.of("a.csv").toAbsolutePath());
    }
    assertThat(Blocks.suite("duckdb: {database: ':MEMORY:x'}").files()).isEmpty();
    assertThat(Blocks.connection("duckdb: {}").policy().inMemory()).isTrue();
    assertThat(Blocks.connection("file: {path: a.csv}").policy().file()).isTrue();
  }
}
