package dev.tieout.engines.duckdb;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.failure.Failure;
import dev.tieout.engines.duckdb.files.Contents;
import dev.tieout.engines.duckdb.files.TableFiles;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.TableFile;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Files that are one table. Each version of them gets a DuckDB database in memory, which reads them
 * anew for each query.
 */
final class FileDialect extends DuckDbDialect {
  private final FileProvider.File file;
  private final @Nullable Instant asOf;
  private final boolean confined;
  private final SharedDatabase database = new SharedDatabase();
  private final Map<Connection, Contents> bySession = new WeakHashMap<>();
  private @Nullable TableFiles found;
  private @Nullable Contents contents;

  FileDialect(FileProvider.File file, @Nullable Instant asOf, boolean confined) {
    super(confined, null);
    this.file = file;
    this.asOf = asOf;
    this.confined = confined;
  }

  @Override
  public Dialect asOfTime(Instant time) {
    return new FileDialect(file, time, confined);
  }

  @Override
  public synchronized Connection connect(Dial dial) throws SQLException {
    TableFiles files = find();
    Connection session =
        database.connect(files.version(), settings -> open(dial.with(settings), files));
    bySession.put(session, requireNonNull(contents));
    return session;
  }

  @Override
  public synchronized boolean isCurrent(Connection session) {
    return database.isCurrent(session, find().version());
  }

  @Override
  public synchronized void rest() {
    if (contents != null) {
      contents.close();
    }
    contents = null;
    found = null;
    database.forget();
  }

  @Override
  public synchronized String engine(Session session) throws SQLException {
    return contentsOf(session).kind().label();
  }

  @Override
  public Optional<TableFile> tableFile(SessionLender sessions) {
    return Optional.of(new FileTable(this, file, sessions));
  }

  synchronized TableFiles find() {
    found = TableFiles.find(file.path(), asOf, found);
    return found;
  }

  synchronized Contents contentsOf(Session session) throws SQLException {
    return requireNonNull(bySession.get(session.connection()));
  }

  private Connection open(Connection first, TableFiles files) throws SQLException {
    Session session = new Session(first);
    try {
      // Or else DuckDB keeps in memory all that it has read.
      session.execute("SET enable_external_file_cache = false; SET GLOBAL TimeZone = 'UTC'");
      if (contents == null || !contents.files().version().equals(files.version())) {
        Contents fresh = files.open(file.format(), session, this);
        if (contents != null) {
          contents.close();
        }
        contents = fresh;
      }
      contents.install(session);
      return first;
    } catch (SQLException e) {
      first.close();
      // No row has been read, so the message quotes none.
      String cause =
          String.valueOf(e.getMessage())
              .replaceFirst("(?s)^.*Error: ", "")
              .replaceFirst("(?s)\\s+LINE \\d+: .*", "");
      throw new Failure(
          "cannot read " + file.path() + ", which may be cut short or damaged: " + cause);
    } catch (RuntimeException e) {
      first.close();
      throw e;
    }
  }
}
