package dev.tieout.report.html;

/** What stays on the screen while a file that was asked for before signing in is downloaded. */
public record DownloadView(Link file) implements View {

  @Override
  public String title() {
    return "Signed in";
  }
}
