package dev.tieout.core.suite.reading;

/** The JSON Schema of the suite file, for editors. */
public final class SuiteSchema {
  private SuiteSchema() {}

  public static String json() {
    throw new UnsupportedOperationException();
  }
}
