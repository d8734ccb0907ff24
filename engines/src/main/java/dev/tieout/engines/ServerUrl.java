package dev.tieout.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.LocalHost;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.engines.ConnectionUrl.Block;
import dev.tieout.engines.spi.EngineProvider;
import dev.tieout.engines.spi.Engines;
import dev.tieout.engines.spi.JdbcUrl;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code scheme://user:password@host:port/database?key=value}, as the scheme's engine block. */
final class ServerUrl {
  /** Not {@link java.net.URI}: people paste passwords with an unescaped @, / or # in them. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)(?<scheme>\\w+)(?:\\+\\w+)?://(?:(?<user>[^:/?]*?)(?::(?<password>.*?))?@)??"
              + "(?<place>(?<host>[\\w.-]*|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,9}))?"
              + "(?:/(?<path>[^?@]*))?)(?:\\?(?<query>[\\w.-]+=.*)?)?");

  private final Matcher parts;
  private final Place place;
  private final Problems problems;
  private final EngineProvider<?> engine;
  private final List<String> keys;

  ServerUrl(String url, Place place, Problems problems) {
    this.parts = PARTS.matcher(url);
    this.place = place;
    this.problems = problems;
    if (!parts.matches()) {
      throw problems.fatal(place, "a URL has the form scheme://user@host:port/database?key=value");
    }
    String scheme = parts.group("scheme").toLowerCase(Locale.ROOT);
    Optional<EngineProvider<?>> named =
        Engines.find(each -> scheme.equals(each.name()) || scheme.equals(each.urlForm().alias()));
    keys = named.map(EngineProvider::keys).orElse(List.of());
    if (firstKey("host", "account") == null) {
      throw problems.fatal(
          place,
          scheme
              + ":// is no kind of server that a URL can name; use postgresql://, mysql://,"
              + " mariadb://, snowflake://, jdbc: or the path of a file");
    }
    engine = named.orElseThrow();
  }

  Block block(@Nullable String password, Map<String, String> environment) {
    Block block = new Block(engine.name());
    String host = parts.group("host").isEmpty() ? "localhost" : parts.group("host");
    block.set(keys.contains("account") ? "account" : "host", host).set("port", parts.group("port"));
    block.set("username", decoded(parts.group("user")));

    if (LocalHost.is(host) && keys.contains("allow_insecure")) {
      // Nothing leaves the machine, and a local server rarely has a certificate.
      block.set("allow_insecure", "true");
    }
    engine
        .urlForm()
        .variables()
        .forEach(
            (name, variable) -> {
              if (environment.containsKey(variable)) {
                addParameter(block, name, environment.get(variable));
              }
            });
    block.set("password", password).set("password", decoded(parts.group("password")));
    addPath(block, requireNonNullElse(parts.group("path"), "").split("/", 2));
    for (String parameter : parameters()) {
      String[] sides = parameter.split("=", 2);
      addParameter(block, sides[0], sides.length == 1 ? "" : decode(sides[1]));
    }
    engine.completeUrl(block.keys, environment);
    return block;
  }

  String withoutSecrets() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    parameters().stream()
        .filter(parameter -> !JdbcUrl.isSecretParameter(parameter.split("=", 2)[0]))
        .forEach(query::add);
    String user = parts.group("user") == null ? "" : parts.group("user") + "@";
    return parts.group("scheme") + "://" + user + parts.group("place") + query;
  }

  private void addPath(Block block, String[] path) {
    if (!path[0].isEmpty()) {
      String key = firstKey("database", "databases", "catalog", "catalogs", "service_name");
      block.set(requireNonNullElse(key, "database"), decode(path[0]));
    }
    if (path.length > 1 && !path[1].isEmpty()) {
      if (!engine.urlForm().hasSchema()) {
        throw problems.fatal(place, "the URL ends with the database; the table is a word apart");
      }
      addParameter(block, "schema", decode(path[1]));
    }
  }

  private void addParameter(Block block, String name, String value) {
    String key = name.equals("user") ? "username" : name;
    if (keys.contains(key)) {
      block.set(key, value);
    } else if (key.matches("(?i)ssl[-_]?mode")) {
      String mode = value.toLowerCase(Locale.ROOT).replace('_', '-');
      block.set("allow_insecure", String.valueOf(!mode.startsWith("verify")));
      if (engine.urlForm().takesSslMode()) {
        block.params.put("sslmode", mode);
      } else if (!mode.startsWith("prefer")) {
        block.params.put("sslMode", mode.startsWith("require") ? "trust" : value);
      }
    } else {
      block.params.put(key, value);
    }
  }

  private List<String> parameters() {
    String query = requireNonNullElse(parts.group("query"), "");
    return Stream.of(query.split("&", -1)).filter(parameter -> !parameter.isEmpty()).toList();
  }

  private @Nullable String firstKey(String... candidates) {
    return Stream.of(candidates).filter(keys::contains).findFirst().orElse(null);
  }

  private @Nullable String decoded(@Nullable String text) {
    return text == null ? null : decode(text);
  }

  private String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw problems.fatal(place, "a % in a URL starts an escape; write %25 for the sign itself");
    }
  }
}
