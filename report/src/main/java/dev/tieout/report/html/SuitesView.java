package dev.tieout.report.html;

import dev.tieout.core.messages.StoredSuite;

/** The stored suites. */
public record SuitesView(StoredSuite.Page page) implements View {

  @Override
  public String title() {
    return "Suites";
  }
}
