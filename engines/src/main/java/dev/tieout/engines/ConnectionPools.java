package dev.tieout.engines;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Diagnosis;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Sides;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.schema.Catalogs;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.writing.Target;
import dev.tieout.engines.query.SqlScanner;
import dev.tieout.engines.runtime.Asker;
import dev.tieout.engines.runtime.Doctor;
import dev.tieout.engines.runtime.JdbcQueries;
import dev.tieout.engines.runtime.JdbcTarget;
import dev.tieout.engines.runtime.Pool;
import dev.tieout.engines.runtime.Proofs;
import dev.tieout.engines.runtime.Throttle;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider.Purpose;
import dev.tieout.engines.spi.Engines;
import dev.tieout.engines.union.Union;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The compared databases of one process. Each is connected to on first use. Thread-safe. */
public final class ConnectionPools implements Catalogs, AutoCloseable {
  private volatile Map<String, Connection> connections;
  private final Asker anybody;
  private final ObjLongConsumer<String> others;
  private final Map<String, Throttle> throttles = new ConcurrentHashMap<>();
  private final boolean forService;
  private final Map<Place, Pool> pools = new ConcurrentHashMap<>();
  private final Map<String, Proofs> proofs = new ConcurrentHashMap<>();
  private final Set<Database> writable = ConcurrentHashMap.newKeySet();

  /** A connection, with the day that its path names and the time at which its files are read. */
  private record Place(
      String name, Connection settings, Database database, @Nullable String asOf) {}

  private ConnectionPools(
      Map<String, Connection> connections,
      boolean forService,
      Consumer<String> waits,
      ObjLongConsumer<String> others) {
    this.connections = Map.copyOf(connections);
    this.forService = forService;
    this.anybody = new Asker("", waits);
    this.others = others;
  }

  /** {@code waits} is told why a query waits, every few seconds for as long as it does. */
  public static ConnectionPools forCommandLine(
      Map<String, Connection> connections, Consumer<String> waits) {
    return new ConnectionPools(connections, false, waits, (connection, rows) -> {});
  }

  /**
   * Pools that run no scripts, and keep a database in this process to its own file.
   *
   * @param others tells the other processes of rows that count against a connection's rate
   */
  public static ConnectionPools forService(
      Map<String, Connection> connections, ObjLongConsumer<String> others) {
    return new ConnectionPools(connections, true, reason -> {}, others);
  }

  /** Counts rows that another process has read against the connection's rate. */
  public void heard(String connection, long rows) {
    throttle(connection).heard(rows);
  }

  /** A new pace applies at once. Queries under way keep their sessions. */
  public synchronized void replace(Map<String, Connection> changed) {
    connections = Map.copyOf(changed);
    changed.forEach((name, connection) -> throttle(name).keepTo(connection.pace()));
    pools.forEach(
        (place, pool) -> {
          if (!place.settings().equals(changed.get(place.name())) && pools.remove(place, pool)) {
            proofs.remove(place.name());
            pool.retire();
          }
        });
  }

  @Override
  public Queries open(Reconciliation definition, Dataset dataset, Cancellation cancellation) {
    return open(anybody, definition, dataset, cancellation);
  }

  /** The same databases, for one piece of work. */
  public Databases askedBy(Asker asker) {
    return (definition, dataset, cancellation) -> open(asker, definition, dataset, cancellation);
  }

  /**
   * Ends the queries that an earlier attempt at the asker's work has left, where a server allows.
   */
  public void endEarlierQueries(Asker asker, Reconciliation definition, Cancellation cancellation) {
    Sides.attempt(
        askedBy(asker),
        definition,
        cancellation,
        sides ->
            sides.ask(
                (side, queries) -> {
                  queries.each().forEach(part -> ((JdbcQueries) part).endEarlierQueries());
                  return side;
                }));
  }

  private Queries open(
      Asker asker, Reconciliation definition, Dataset dataset, Cancellation cancellation) {
    if (!dataset.parts().isEmpty()) {
      return new Union(
          dataset,
          dataset.parts().stream()
              .map(part -> open(asker, definition, part, cancellation))
              .toList());
    }
    return queries(
        place(dataset.connection(), definition.now(), dataset.asOf()),
        asker,
        definition.errorHandling().queryTimeout(),
        cancellation);
  }

  public Queries open(String connection, Duration queryTimeout, Cancellation cancellation) {
    return queries(place(connection), anybody, queryTimeout, cancellation);
  }

  @Override
  public Catalog catalog(String connection, Duration queryTimeout, Cancellation cancellation) {
    return open(connection, queryTimeout, cancellation).catalog(connection);
  }

  @Override
  public boolean isFile(String connection) {
    Connection known = connections.get(connection);
    return known != null && known.policy().file();
  }

  /** Tries the checksum SQL on a value of each type, or else on each column of the table. */
  public Diagnosis diagnose(
      String connection, @Nullable String table, Duration queryTimeout, Cancellation cancellation) {
    Doctor doctor =
        new Doctor(
            connection,
            pool(place(connection)).endpoint(),
            queries(place(connection), anybody, queryTimeout, cancellation));
    return table == null ? doctor.ofTypes() : doctor.ofTable(table);
  }

  private JdbcQueries queries(
      Place place, Asker asker, Duration queryTimeout, Cancellation cancellation) {
    return new JdbcQueries(
        pool(place),
        proofs.computeIfAbsent(place.name(), name -> new Proofs()),
        place.settings(),
        throttle(place.name()),
        asker,
        queryTimeout,
        cancellation);
  }

  private Throttle throttle(String connection) {
    return throttles.computeIfAbsent(
        connection,
        name -> {
          Throttle throttle = new Throttle(name, rows -> others.accept(name, rows));
          Optional.ofNullable(connections.get(name))
              .ifPresent(known -> throttle.keepTo(known.pace()));
          return throttle;
        });
  }

  /** Call before first use for a connection that is written: a file may open one way only. */
  public void allowWrites(String connection) {
    if (forService) {
      throw new IllegalStateException("the services run no scripts");
    }
    writable.add(settings(connection).database());
  }

  /** The target of a repair. It can be written only after {@link #allowWrites}. */
  public Target target(Reconciliation definition, Cancellation cancellation) {
    Place place = place(definition.target().connection());
    Duration timeout = definition.errorHandling().queryTimeout();
    if (forService) {
      throw new IllegalStateException("the services repair nothing");
    }
    return new JdbcTarget(
        place.name(),
        pool(place),
        queries(place, anybody, timeout, cancellation),
        timeout,
        cancellation);
  }

  /** Runs each statement of a script. One that fails goes to {@code onError}, which may throw. */
  public void runScript(
      String connection,
      String script,
      Duration timeout,
      Cancellation cancellation,
      Consumer<Failure> onError) {
    allowWrites(connection);
    Pool pool = pool(place(connection));
    for (String statement : SqlScanner.statements(script, pool.endpoint().dialect())) {
      try {
        pool.write(statement, timeout, cancellation);
      } catch (Failure failure) {
        cancellation.check();
        onError.accept(failure);
      }
    }
  }

  @Override
  public void close() {
    pools.values().forEach(Pool::close);
  }

  private Place place(String name) {
    return place(name, null, null);
  }

  private Place place(String name, @Nullable Instant now, @Nullable String asOf) {
    Connection settings = settings(name);
    Database database = settings.database();
    return new Place(
        name,
        settings,
        database.at(now == null ? Instant.now() : now),
        database.oneTable() ? asOf : null);
  }

  private Pool pool(Place place) {
    String name = place.name();
    Connection connection = place.settings();
    Database database = place.database();
    if (!pools.containsKey(place)) {
      // A service meets another place each day.
      pools.forEach(
          (other, pool) -> {
            if (other.name().equals(name) && pool.isAtRest() && pools.remove(other, pool)) {
              pool.close();
            }
          });
    }
    return pools.computeIfAbsent(
        place,
        key -> {
          try {
            Purpose own = writable.contains(database) ? Purpose.SCRIPTS : Purpose.READING;
            Endpoint endpoint = Engines.open(database, forService ? Purpose.SERVICE : own);
            if (place.asOf() != null) {
              endpoint = endpoint.with(endpoint.dialect().asOfTime(Instant.parse(place.asOf())));
            }
            return new Pool(name, endpoint, connection.parallelism(), connection.lockTimeout());
          } catch (Failure failure) {
            throw new Failure("connection " + name + ": " + failure.getMessage());
          }
        });
  }

  private Connection settings(String name) {
    Connection connection = connections.get(name);
    if (connection == null || connection.disabled()) {
      throw new Failure(
          "connection " + name + (connection == null ? " is not defined" : " is disabled"));
    }
    return connection;
  }
}
