package dev.tieout.core.connection;

import java.util.regex.Pattern;

/** This machine's own addresses. Nothing that is sent to one leaves it. */
public final class LocalHost {
  public static final Pattern NAME =
      Pattern.compile("(?i)(?<![\\w.-])(?:localhost|127(?:\\.\\d+){3}|\\[::1])(?![\\w.-])");

  private LocalHost() {}

  public static boolean is(String host) {
    return NAME.matcher(host).matches();
  }
}
