package dev.tieout.report.html;

/** What one page of the dashboard shows. */
public interface View {
  String template();

  String title();
}
