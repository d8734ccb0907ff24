package dev.tieout.engines;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.engines.spi.EngineProvider;
import dev.tieout.engines.spi.Engines;
import dev.tieout.engines.spi.JdbcUrl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A connection that is given in one word on the command line: a URL, or the path of a file.
 *
 * @param shown the word without its secrets, fit to print
 * @param written the connection as a suite spells it, with every secret that it was given
 */
public record ConnectionUrl(Connection connection, String shown, Supplier<Map<String, ?>> written) {
  private static final Pattern URL = Pattern.compile("(?i)jdbc:|[a-z][\\w+]*://");
  private static final int SIGNATURE_BYTES = 15;

  /** Whether the word is a URL or names a file, and so is not the name of a connection or table. */
  public static boolean covers(String word) {
    return isUrl(word) || isTable(word) || Files.exists(Path.of(word));
  }

  public static boolean isUrl(String word) {
    return URL.matcher(word).lookingAt();
  }

  /**
   * Reads the word, or throws {@link dev.tieout.core.suite.SuiteRefusedException}.
   *
   * @param what names the word in messages, which never repeat a URL
   * @param password for a URL without one; else the engine's usual environment variable gives it
   * @param fileOptions keys of the {@code file} block, for a CSV file
   */
  public static ConnectionUrl parse(
      String word,
      String what,
      @Nullable String password,
      Map<String, String> environment,
      Map<String, String> fileOptions) {
    Problems problems = new Problems();
    Place place = Place.of(what);
    Block block;
    String shown = word;
    if (word.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())) {
      block = new Block("jdbc").set("url", word).set("password", password);
      shown = JdbcUrl.withoutSecrets(word);
    } else if (isUrl(word)) {
      ServerUrl url = new ServerUrl(word, place, problems);
      block = url.block(password, environment);
      shown = url.withoutSecrets();
    } else {
      block = ofPath(word, fileOptions, place, problems);
    }
    Node node = new Mapping(place, Map.of(block.name, block.node(place)));
    Connection connection = new Binder(problems, Path.of("")).bind(Connection.class, node);
    problems.refuseIfAny();
    return new ConnectionUrl(connection, shown, block::written);
  }

  /** Whether the word is a file that is one table, and so takes no table's name. */
  public static boolean isTable(String word) {
    return !isUrl(word) && readerOfTable(Path.of(word)).isPresent();
  }

  private static Optional<EngineProvider<?>> readerOfTable(Path path) {
    return Engines.find(engine -> engine.readsAsTable(path));
  }

  private static Block ofPath(
      String word, Map<String, String> options, Place place, Problems problems) {
    Path path = Path.of(word).toAbsolutePath().normalize();
    boolean pattern =
        word.matches("(?s).*[*?\\[{].*") && isTable(word) && !word.matches("(?s)[^/]*@.*");
    if (!Files.exists(path) && !pattern) {
      // What is left of a URL without its scheme may hold a password.
      String named = word.matches("(?s).*[@=].*") ? Secret.MASK : word;
      throw problems.fatal(
          place, named + " is neither a file nor a URL such as postgresql://user@host/database");
    }
    Optional<EngineProvider<?>> table = readerOfTable(Path.of(word));
    if (table.isPresent()) {
      Block file = new Block(table.get().name()).set("path", path.toString());
      options.forEach(file::set);
      return file;
    }
    String start;
    try (InputStream content = Files.newInputStream(path)) {
      start = new String(content.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw problems.fatal(place, word + " cannot be read");
    }
    Optional<EngineProvider<?>> database = Engines.find(engine -> engine.readsAsDatabase(start));
    if (database.isPresent()) {
      return new Block(database.get().name()).set("database", path.toString());
    }
    throw problems.fatal(
        place,
        word
            + " is no DuckDB or SQLite database, and its name ends in none of .csv, .tsv, .txt,"
            + " .jsonl and .parquet; a workbook must be saved as CSV");
  }

  /** An engine block as a suite would spell it. */
  static final class Block {
    final String name;
    final Map<String, String> keys = new LinkedHashMap<>();
    final Map<String, String> params = new LinkedHashMap<>();

    Block(String name) {
      this.name = name;
    }

    Block set(String key, @Nullable String value) {
      if (value != null) {
        keys.put(key, value);
      }
      return this;
    }

    private Map<String, ?> written() {
      Map<String, Object> all = new LinkedHashMap<>(keys);
      if (!params.isEmpty()) {
        all.put("params", params);
      }
      return Map.of(name, all);
    }

    private Node node(Place place) {
      Mapping block = mapping(keys, place);
      return params.isEmpty() ? block : block.with("params", mapping(params, place));
    }

    private static Mapping mapping(Map<String, String> values, Place place) {
      Map<String, Node> entries = new LinkedHashMap<>();
      values.forEach((key, value) -> entries.put(key, Scalar.of(place.child(key), value)));
      return new Mapping(place, entries);
    }
  }
}
