package dev.tieout.core.connection;

import java.util.regex.Pattern;

/** Knows the parts of a connection's URL that must not be printed. */
public final class UrlSecrets {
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

  private UrlSecrets() {}

  public static boolean isSecretParameter(String name) {
    return SECRET_NAME.matcher(name).matches();
  }

  /** A JDBC URL without its secret parameters, and without a user and password before its host. */
  public static String removedFrom(String jdbcUrl) {
    return IN_JDBC_URL.matcher(jdbcUrl).replaceAll("").replaceFirst("[?&,]$", "");
  }
}
