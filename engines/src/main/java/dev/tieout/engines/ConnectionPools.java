package dev.tieout.engines;

import dev.tieout.core.access.Diagnosis;
import dev.tieout.core.access.Queries;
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
import dev.tieout.engines.runtime.Doctor;
import dev.tieout.engines.runtime.JdbcQueries;
import dev.tieout.engines.runtime.JdbcTarget;
import dev.tieout.engines.runtime.Pool;
import dev.tieout.engines.runtime.Proofs;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider.Purpose;
import dev.tieout.engines.spi.Engines;
import dev.tieout.engines.union.Union;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The compared databases of one process. Each is connected to on first use. Thread-safe. */
public final class ConnectionPools implements Catalogs, AutoCloseable {
  private final Map<String, Connection> connections;
  private final boolean forService;
  private final Map<Place, Pool> pools = new ConcurrentHashMap<>();
  private final Map<String, Proofs> proofs = new ConcurrentHashMap<>();
  private final Set<Database> writable = ConcurrentHashMap.newKeySet();

  /** A connection, with the day that its path names and the time at which its files are read. */
  private record Place(String name, Database database, @Nullable String asOf) {}

  private ConnectionPools(Map<String, Connection> connections, boolean forService) {
    this.connections = Map.copyOf(connections);
    this.forService = forService;
  }

  public static ConnectionPools forCommandLine(Map<String, Connection> connections) {
    return new ConnectionPools(connections, false);
  }

  /** Pools that run no scripts, and keep a database in this process to its own file. */
  public static ConnectionPools forService(Map<String, Connection> connections) {
    return new ConnectionPools(connections, true);
  }

  @Override
  public Queries open(Reconciliation definition, Dataset dataset, Cancellation cancellation) {
    if (!dataset.parts().isEmpty()) {
      return new Union(
          dataset,
          dataset.parts().stream().map(part -> open(definition, part, cancellation)).toList());
    }
    return queries(
        place(dataset.connection(), definition.now(), dataset.asOf()),
        definition.errorHandling().queryTimeout(),
        cancellation);
  }

  public Queries open(String connection, Duration queryTimeout, Cancellation cancellation) {
    return queries(place(connection), queryTimeout, cancellation);
  }

  @Override
  public Catalog catalog(String connection, Duration queryTimeout, Cancellation cancellation) {
    return open(connection, queryTimeout, cancellation).catalog(connection);
  }

  @Override
  public boolean isFile(String connection) {
    return connections.containsKey(connection) && connections.get(connection).policy().file();
  }

  /** Tries the checksum SQL on a value of each type, or else on each column of the table. */
  public Diagnosis diagnose(
      String connection, @Nullable String table, Duration queryTimeout, Cancellation cancellation) {
    Doctor doctor =
        new Doctor(
            connection,
            pool(place(connection)).endpoint(),
            queries(place(connection), queryTimeout, cancellation));
    return table == null ? doctor.ofTypes() : doctor.ofTable(table);
  }

  private JdbcQueries queries(Place place, Duration queryTimeout, Cancellation cancellation) {
    return new JdbcQueries(
        pool(place),
        proofs.computeIfAbsent(place.name(), name -> new Proofs()),
        settings(place.name()),
        queryTimeout,
        cancellation);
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
        place.name(), pool(place), queries(place, timeout, cancellation), timeout, cancellation);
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
    Database database = settings(name).database();
    return new Place(
        name, database.at(now == null ? Instant.now() : now), database.oneTable() ? asOf : null);
  }

  private Pool pool(Place place) {
    String name = place.name();
    Connection connection = settings(name);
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
            return new Pool(name, endpoint, connection.parallelism());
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
