package dev.tieout.report.html;

/** Why a page cannot be shown, or why nothing was done. */
public record ErrorView(int status, String detail) implements View {

  @Override
  public String title() {
    return switch (status) {
      case 403 -> "Not allowed";
      case 404 -> "Not found";
      case 502, 503 -> "The services are not answering";
      default -> status < 500 ? "That cannot be done" : "Something went wrong";
    };
  }
}
