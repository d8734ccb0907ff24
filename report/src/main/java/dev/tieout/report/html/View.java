package dev.tieout.report.html;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.KebabCaseStrategy;

/** What one page of the dashboard shows. */
public interface View {
  /** That of {@code SignInView} is {@code sign-in}. */
  default String template() {
    return KebabCaseStrategy.INSTANCE.translate(getClass().getSimpleName()).replace("-view", "");
  }

  String title();
}
