package dev.tieout.cli.terminal;

import java.util.Objects;

/** This build's version. Classes that are not in a jar have none. */
public final class Version {
  public static final String NUMBER =
      Objects.requireNonNullElse(
          Version.class.getPackage().getImplementationVersion(), "unreleased");

  private Version() {}
}
