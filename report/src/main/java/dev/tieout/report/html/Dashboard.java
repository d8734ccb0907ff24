package dev.tieout.report.html;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Renders the dashboard's pages, and holds the files that they load. */
public final class Dashboard {
  private static final Map<String, Asset> ASSETS =
      Map.of(
          "style.css",
          new Asset("text/css", Templates.text("tieout.css") + Templates.text("dashboard.css")),
          "script.js",
          new Asset("text/javascript", Templates.text("dashboard.js")),
          "editor.js",
          new Asset("text/javascript", Templates.text("editor.js")),
          "icon.svg",
          new Asset("image/svg+xml", Templates.text("icon.svg")));

  /** In each asset's address, so that a browser can keep one until it changes. */
  private static final String ASSETS_VERSION = Integer.toHexString(ASSETS.hashCode());

  /** Who is signed in. */
  public record Viewer(String name, boolean maySubmit) {}

  /** A file that pages load. */
  public record Asset(String type, String text) {}

  private Dashboard() {}

  public static String render(View view, @Nullable Viewer viewer) {
    return Templates.of(view.template(), view)
        .data("viewer", viewer)
        .data("maySubmit", viewer != null && viewer.maySubmit())
        .data("assets", ASSETS_VERSION)
        .data("once", UUID.randomUUID())
        .render();
  }

  public static Optional<Asset> asset(String name) {
    return Optional.ofNullable(ASSETS.get(name));
  }
}
