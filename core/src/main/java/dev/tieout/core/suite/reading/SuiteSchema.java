package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.binding.JsonSchema;

/** The JSON Schema of the suite file, for editors. */
public final class SuiteSchema {
  private SuiteSchema() {}

  public static String json() {
    return JsonSchema.of("tieout suite", WrittenSuite.class, WrittenReconciliation.class);
  }
}
