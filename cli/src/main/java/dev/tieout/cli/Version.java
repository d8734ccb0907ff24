package dev.tieout.cli;

import java.util.Objects;

/** This build's version. Classes that are not in a jar have none. */
final class Version {
  static final String NUMBER =
      Objects.requireNonNullElse(
          Version.class.getPackage().getImplementationVersion(), "unreleased");

  private Version() {}
}
