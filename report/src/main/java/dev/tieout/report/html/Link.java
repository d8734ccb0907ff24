package dev.tieout.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** A path and its query, in which users' text stays text. */
public record Link(String href) {
  public static Link toRun(String runId) {
    return new Link("/runs/" + encode(runId));
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Leaves out a parameter that is null or empty. */
  public Link with(String name, @Nullable Object value) {
    if (value == null || value.toString().isEmpty()) {
      return this;
    }
    return new Link(href + (href.contains("?") ? "&" : "?") + name + "=" + encode("" + value));
  }

  @Override
  public String toString() {
    return href;
  }
}
