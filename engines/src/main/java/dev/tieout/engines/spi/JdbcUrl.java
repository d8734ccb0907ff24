package dev.tieout.engines.spi;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.LocalHost;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.failure.Failure;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A URL that a user wrote, with the properties given beside it, and what must not be printed. */
public record JdbcUrl(Secret text, Map<String, Secret> given) {
  private static final String NAME =
      "[\\w.-]*(?:(?:pass|pwd|secret|token|credential)[\\w.-]*|(?<!ssl)key(?:_base64)?)";
  private static final Pattern SECRET_NAME = Pattern.compile(NAME, Pattern.CASE_INSENSITIVE);

  /** Drivers separate parameters in three ways, and a value may hold the other two separators. */
  private static final Pattern IN_JDBC_URL =
      Pattern.compile(
          String.join(
              "|",
              "(?<=[?&])" + NAME + "=[^&]*+&?",
              "(?<=[;:])" + NAME + "=(?:\\{.*})?[^;]*+;?",
              "(?<=[,/(])" + NAME + "=(?:'.*')?[^,]*+,?",
              "(?<=//)(?:[^/?;=:]*:[^/?;]*=)?[^=]*@",
              "(?<=^jdbc:oracle:\\w{1,8}:).+(?=@)"),
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /** A URL's scheme, and its host and path without the user or any parameter. */
  private static final Pattern ADDRESS =
      Pattern.compile("(jdbc:\\w+):(?:.*@)?/*?(/?[\\w.:\\[\\]/-]*)", Pattern.DOTALL);

  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile(
          "(?i)(?:pass\\w*|pwd|secret|token|key(?:_base64)?)=([^&;]+)|(?://[^/:@]*:|:\\w+/)([^@]+)@");

  public boolean hasScheme(String scheme) {
    return text.reveal().startsWith("jdbc:" + scheme + ":");
  }

  /** Whether it leads off this machine, and neither it nor the properties say a word of TLS. */
  public boolean needsTls() {
    String url = text.reveal();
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

  /** For a driver that would take a user and password for a host and port, and print them. */
  public void refuseUserBeforeHost() {
    if (Pattern.compile("jdbc:\\w+:(?:\\w+:)?//[^=]*@").matcher(text.reveal()).lookingAt()) {
      throw new Failure("the driver takes no USER:PASSWORD@ in its URL; set username and password");
    }
  }

  List<Secret> secrets() {
    Stream<Secret> parts =
        PASSWORD_IN_URL
            .matcher(text.reveal())
            .results()
            .map(found -> Secret.of(requireNonNullElse(found.group(1), found.group(2))));
    return Stream.concat(Stream.of(text), parts).toList();
  }

  String address() {
    String url = withoutSecrets(text.reveal());
    Matcher address = ADDRESS.matcher(url.split("[?;]", 2)[0]);
    boolean userAfterParameters = url.indexOf('@') > url.split("[?;]", 2)[0].length();
    if (!address.lookingAt()) {
      return "jdbc";
    }
    return userAfterParameters ? address.group(1) : address.group(1) + ":" + address.group(2);
  }

  public static boolean isSecretParameter(String name) {
    return SECRET_NAME.matcher(name).matches();
  }

  /** A JDBC URL without its secret parameters, and without a user and password before its host. */
  public static String withoutSecrets(String jdbcUrl) {
    return IN_JDBC_URL.matcher(jdbcUrl).replaceAll("").replaceFirst("[?&,]$", "");
  }
}
