package dev.tieout.core.connection;

import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.keys.Keyword;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The engine block of a connection. Each record here is a block of the suite file, under its name
 * in lower case.
 */
public sealed interface Database {

  /** The block's key, such as {@code postgres}. */
  default String engine() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** A PostgreSQL database. */
  record Postgres(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "5432", min = 1, max = 65_535) int port,
      @Key(value = "The database to connect to.", required = true) String database,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A MySQL server. */
  record MySql(@Key(value = "The server.", inline = true) MySqlServer server) implements Database {}

  /** A MariaDB server. */
  record MariaDb(@Key(value = "The server.", inline = true) MySqlServer server)
      implements Database {}

  /** What the MySQL and MariaDB blocks hold. */
  record MySqlServer(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "3306", min = 1, max = 65_535) int port,
      @Key("The database of tables whose names give none.") @Nullable String database,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params) {}

  /** A DuckDB database: the absolute path of a file, or {@code :memory:}. */
  record DuckDb(
      @Key(value = "A file, relative to the file that names it, or :memory:.", fallback = MEMORY)
          String database)
      implements Database {
    public static final String MEMORY = ":memory:";

    public boolean inMemory() {
      return database.equals(MEMORY);
    }
  }

  /** A CSV or Parquet file, which is one table. */
  record File(
      @Key(
              value = "A file, or a folder of Parquet files, relative to the file that names it.",
              required = true)
          Path path,
      @Key(value = "How a CSV file is written.", inline = true) TextFormat format)
      implements Database {}

  /** An SQLite database. */
  record Sqlite(
      @Key(value = "A file, relative to the file that names it.", required = true) Path database)
      implements Database {}

  /** A Snowflake account. */
  record Snowflake(
      @Key(value = "The account identifier, such as acme-prod.", required = true) String account,
      @Key("The account's host, if it is not ACCOUNT.snowflakecomputing.com.")
          @Nullable String host,
      @Key(value = "The server's port.", fallback = "443", min = 1, max = 65_535) int port,
      @Key("The virtual warehouse that runs the queries.") @Nullable String warehouse,
      @Key("The role to take.") @Nullable String role,
      @Key(value = "The first is the database of tables whose names give none.", alias = "database")
          List<String> databases,
      @Key("The schema of tables whose names give none.") @Nullable String schema,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password or access token.") Secret password,
      @Key("A private key, in PEM.") Secret privateKey,
      @Key("The file of a private key, in PEM.") @Nullable Path privateKeyFile,
      @Key("The passphrase of an encrypted private key.") Secret privateKeyPassphrase,
      @Key("Another of the driver's authenticators, such as externalbrowser.")
          @Nullable String authType,
      @Key(value = "Marks each query in the account's history.", fallback = "tieout")
          String queryTag,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A Trino cluster. */
  record Trino(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "8080", min = 1, max = 65_535) int port,
      @Key(value = "The first is the catalog of tables whose names give none.", alias = "catalog")
          List<String> catalogs,
      @Key("The schema of tables whose names give none.") @Nullable String schema,
      @Key(value = "The user to sign in as.", fallback = "tieout") String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key(value = "Connect without TLS.", alias = "use_plaintext") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** Amazon Athena. */
  record Athena(
      @Key(value = "The AWS region.", required = true) String region,
      @Key(value = "The workgroup that runs the queries.", fallback = "primary") String workgroup,
      @Key(value = "The data catalog.", fallback = "AwsDataCatalog") String catalog,
      @Key("The database of tables whose names give none.") @Nullable String database,
      @Key("Where in S3 results go, unless the workgroup says.") @Nullable String outputLocation,
      @Key("The id of an access key.") Secret accessKeyId,
      @Key("The secret of that key.") Secret secretAccessKey,
      @Key("The token of a temporary key.") Secret sessionToken,
      @Key("A profile to sign in with, instead of a key.") @Nullable String awsProfile,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** Spark's Thrift server. */
  record Spark(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "10000", min = 1, max = 65_535) int port,
      @Key("The database of tables whose names give none.") @Nullable String database,
      @Key("The user to sign in as.") @Nullable String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A Databricks SQL warehouse. */
  record Databricks(
      @Key(value = "The workspace's address.", required = true) String workspaceUrl,
      @Key(value = "The id of the SQL warehouse.", required = true) String warehouse,
      @Key("The catalog of tables whose names give none.") @Nullable String catalog,
      @Key("The schema of tables whose names give none.") @Nullable String schema,
      @Key("A personal access token.") Secret authToken,
      @Key("The id of an OAuth client, instead of a token.") @Nullable String authClient,
      @Key("The secret of that client.") Secret authSecret,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A SQL Server or Azure SQL database. */
  record MsSql(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "1433", min = 1, max = 65_535) int port,
      @Key(value = "The database to connect to.", required = true) String database,
      @Key("The user to sign in as.") @Nullable String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key(value = "Trust the server's certificate unverified.", alias = "trust_cert")
          boolean allowInsecure,
      @Key(value = "Whether to use TLS: true, false or strict.", fallback = "true") String encrypt,
      @Key("A way of signing in with Entra ID, such as ActiveDirectoryPassword.")
          @Nullable String fedAuth,
      @Key("An Entra ID token, instead of a user.") Secret accessToken,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A warehouse or lakehouse of Microsoft Fabric. */
  record Fabric(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key("The database of tables whose names give none.") @Nullable String database,
      @Key(value = "How to sign in.", fallback = "service_principal") EntraSignIn authType,
      @Key("The service principal's application id.") @Nullable String clientId,
      @Key("The service principal's secret.") Secret clientSecret,
      @Key("An Entra ID token, instead of any other way.") Secret accessToken,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** The ways of signing in to Fabric. */
  enum EntraSignIn implements Keyword {
    SERVICE_PRINCIPAL,
    MANAGED_IDENTITY,
    AZURE_CLI,
    DEFAULT
  }

  /** An Oracle database. */
  record Oracle(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "1521", min = 1, max = 65_535) int port,
      @Key(value = "The service to connect to.", required = true) String serviceName,
      @Key("The user to sign in as.") @Nullable String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect with TLS.") boolean ssl,
      @Key(value = "Check that the certificate names the server.", fallback = "true")
          boolean sslVerify,
      @Key("The folder of an Oracle wallet.") @Nullable Path walletPath,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A Db2 database on Linux, UNIX or Windows. */
  record Db2(
      @Key(value = "The server's name or address.", required = true, alias = "hostname")
          String host,
      @Key(value = "The server's port.", fallback = "50000", min = 1, max = 65_535) int port,
      @Key(value = "The database to connect to.", required = true) String database,
      @Key(value = "The user to sign in as.", required = true, alias = "user") String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Set to ssl to connect with TLS.") @Nullable Db2Security security,
      @Key("The server's certificate, or its authority's.") @Nullable Path sslServerCertificateFile,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** What protects a connection to Db2. */
  enum Db2Security implements Keyword {
    SSL
  }

  /** An Amazon Redshift database. */
  record Redshift(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "5439", min = 1, max = 65_535) int port,
      @Key(value = "The database to connect to.", required = true) String database,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A BigQuery project. */
  record BigQuery(
      @Key(value = "The project that runs the queries.", required = true) String projectId,
      @Key("The location of the datasets, such as EU.") @Nullable String region,
      @Key(value = "The first is the dataset of tables whose names give none.", alias = "dataset")
          List<String> datasets,
      @Key("A service account's key, in JSON.") Secret serviceAccountKey,
      @Key("The file of such a key.") @Nullable Path serviceAccountKeyFile,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A ClickHouse server. */
  record ClickHouse(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(
              value = "The HTTP port. 9000 and 9440 stand for 8443, or 8123 without TLS.",
              fallback = "9000",
              min = 1,
              max = 65_535)
          int port,
      @Key("The database of tables whose names give none.") @Nullable String database,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** Any other database, through its JDBC driver. */
  record Jdbc(
      @Key(value = "The JDBC URL.", required = true) Secret url,
      @Key("The user to sign in as.") @Nullable String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}
}
