package dev.tieout.engines.sql;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.LocalHost;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.failure.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one engine is reached, by its block of the suite file or by a JDBC URL. */
public abstract class Connector<B extends Database> {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_$.-]+");

  private final Class<B> block;
  private final String scheme;
  private final String driverClass;
  private final String artifact;

  /**
   * Describes the engine.
   *
   * @param scheme what follows {@code jdbc:} in its URLs
   * @param artifact the driver's Maven coordinates
   */
  protected Connector(Class<B> block, String scheme, String driverClass, String artifact) {
    this.block = block;
    this.scheme = scheme;
    this.driverClass = driverClass;
    this.artifact = artifact;
  }

  protected abstract Dialect dialect();

  /**
   * Where the block leads.
   *
   * @param writable whether scripts will run on it
   */
  protected abstract Endpoint endpoint(B block, boolean writable);

  /** Whether the block has the key {@code allow_insecure}. */
  protected boolean offersInsecure() {
    return false;
  }

  /** What to add to a JDBC URL to connect without verified TLS, if tieout would insist on it. */
  protected @Nullable String insecureParameter() {
    return null;
  }

  /** The properties for a URL that the user wrote, with those that the dialect relies on. */
  protected DriverSettings settingsForUrl(String url, Map<String, Secret> given) {
    return new DriverSettings().with(given);
  }

  /** Whether a URL leads off this machine, and neither it nor the properties say a word of TLS. */
  protected static boolean needsTls(String url, Map<String, Secret> given) {
    Pattern choice = Pattern.compile("(?i)ssl(mode)?|useSsl");
    Stream<String> inUrl =
        Pattern.compile("[?&]([^=&]*)").matcher(url).results().map(found -> found.group(1));
    Matcher hosts = Pattern.compile("//([^/?]+)").matcher(url.split("\\?", 2)[0]);
    boolean local =
        !hosts.find()
            || Stream.of(hosts.group(1).split(",", -1))
                .allMatch(host -> LocalHost.is(host.replaceFirst(":\\d+$", "")));
    return !local
        && Stream.concat(inUrl, given.keySet().stream()).noneMatch(choice.asMatchPredicate());
  }

  public final boolean serves(Database database) {
    return block.isInstance(database);
  }

  public final boolean serves(String url) {
    return url.startsWith("jdbc:" + scheme + ":");
  }

  public final String driverClass() {
    return driverClass;
  }

  public final Endpoint open(Database database, boolean writable) {
    return endpoint(block.cast(database), writable)
        .with(new Endpoint.Advice(artifact, offersInsecure() ? "set allow_insecure: true" : null));
  }

  public final Endpoint openUrl(String address, String url, Map<String, Secret> given) {
    String parameter = insecureParameter();
    return at(address, url, settingsForUrl(url, given))
        .with(
            new Endpoint.Advice(
                artifact, parameter == null ? null : "add " + parameter + " to the URL"));
  }

  protected final Endpoint at(String address, String url, DriverSettings settings) {
    Map<String, Secret> properties = settings.toMap();
    return new Endpoint(
        dialect(),
        address,
        driverClass,
        Secret.of(url),
        properties,
        Endpoint.secretsOf(properties));
  }

  /** A name that has to stand in a URL, where drivers know no escapes. */
  protected static String name(String key, String text) {
    if (!NAME.matcher(text).matches()) {
      throw new Failure(key + " must be a name alone, of letters, digits and _ $ . -");
    }
    return text;
  }

  /** For a driver that folds names in the default locale, and so in Turkish loses each I. */
  protected static void foldCaseAsEnglish() {
    if (!"I".toLowerCase(Locale.getDefault()).equals("i")) {
      Locale.setDefault(Locale.ROOT);
    }
  }

  protected static @Nullable String first(List<String> names) {
    return names.isEmpty() ? null : names.get(0);
  }
}
