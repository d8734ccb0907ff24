package dev.tieout.core.suite.reading;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.binding.BlockRegistry;
import dev.tieout.core.suite.binding.BlockType;
import dev.tieout.core.suite.keys.Key;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Blocks for the reader's tests, which have no engines on their class path. */
public final class StandInBlocks implements BlockRegistry {
  record Postgres(
      @Key(value = "", required = true) String host,
      @Key(value = "", fallback = "5432", min = 1, max = 65_535) int port,
      @Key(value = "", required = true) String database,
      @Key(value = "", required = true) String username,
      @Key("") Secret password)
      implements Database {}

  record MySql(
      @Key("") String host,
      @Key("") String username,
      @Key("") Secret password,
      @Key("") Map<String, Secret> params)
      implements Database {}

  record DuckDb(@Key("") Path database) implements Database {
    @Override
    public Optional<Path> localPath() {
      return Optional.ofNullable(database);
    }

    @Override
    public boolean inMemory() {
      return database == null;
    }
  }

  record Jdbc(@Key(value = "", required = true) Secret url) implements Database {}

  private record Type(Class<? extends Database> block) implements BlockType {}

  @Override
  public List<? extends BlockType> blocks() {
    return List.of(
        new Type(Postgres.class),
        new Type(MySql.class),
        new Type(DuckDb.class),
        new Type(Jdbc.class));
  }
}
