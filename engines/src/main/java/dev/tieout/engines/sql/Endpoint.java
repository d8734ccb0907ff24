package dev.tieout.engines.sql;

import dev.tieout.core.connection.LocalHost;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.hash.Sha256;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a connection leads, and how to speak to it.
 *
 * @param address host and database, with no credentials
 * @param driverClass null to take any driver that accepts the URL
 * @param secrets texts to keep out of messages
 */
public record Endpoint(
    Dialect dialect,
    String address,
    @Nullable String driverClass,
    Secret url,
    Map<String, Secret> properties,
    List<Secret> secrets,
    Advice advice) {

  private static final Pattern HOST = Pattern.compile("[\\p{L}\\d_.,:%\\[\\]-]+");

  /**
   * What a message can suggest when connecting fails.
   *
   * @param artifact the driver's Maven coordinates, if they are known
   * @param insecurely how to connect without verified TLS, if there is a way
   */
  public record Advice(@Nullable String artifact, @Nullable String insecurely) {}

  public Endpoint(
      Dialect dialect,
      String address,
      @Nullable String driverClass,
      Secret url,
      Map<String, Secret> properties,
      List<Secret> secrets) {
    this(dialect, address, driverClass, url, properties, secrets, new Advice(null, null));
  }

  public Endpoint with(Advice other) {
    return new Endpoint(dialect, address, driverClass, url, properties, secrets, other);
  }

  public Endpoint with(Dialect other) {
    return new Endpoint(other, address, driverClass, url, properties, secrets, advice);
  }

  /** Equal for two endpoints that differ only in who signs in, or in how they spell loopback. */
  public String fingerprint() {
    Map<String, String> settings = new TreeMap<>();
    properties.forEach((name, value) -> settings.put(name, value.reveal()));
    // Athena's User is an access key, and stays: it names the account.
    settings.keySet().removeAll(Set.of("user", "password"));
    return Sha256.of(LocalHost.NAME.matcher(url.reveal()).replaceAll("localhost") + settings);
  }

  /** The same, with more to keep out of messages. */
  public Endpoint hiding(List<Secret> more) {
    List<Secret> all = Stream.concat(more.stream(), secrets.stream()).toList();
    return new Endpoint(dialect, address, driverClass, url, properties, all, advice);
  }

  public static String hostAndPort(String host, int port) {
    if (!HOST.matcher(host).matches()) {
      throw new Failure("host must be a name or an address alone");
    }
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    return (bareIpv6 ? "[" + host + "]" : host) + ":" + port;
  }

  /** The values of the properties that are named like credentials. */
  public static List<Secret> secretsOf(Map<String, Secret> properties) {
    Pattern credential = Pattern.compile("(?i)pass|pwd|secret|token|private|pvtkey$|accesskey");
    return properties.entrySet().stream()
        .filter(property -> credential.matcher(property.getKey()).find())
        .map(Map.Entry::getValue)
        .toList();
  }
}
