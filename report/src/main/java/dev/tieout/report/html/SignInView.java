package dev.tieout.report.html;

import org.jspecify.annotations.Nullable;

/** The form that takes a token, and then leads to the page {@code next}. */
public record SignInView(String next, @Nullable String error) implements View {

  @Override
  public String title() {
    return "Sign in";
  }
}
