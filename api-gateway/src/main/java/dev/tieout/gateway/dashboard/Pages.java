package dev.tieout.gateway.dashboard;

import dev.tieout.core.messages.Refusal;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.report.html.Dashboard;
import dev.tieout.report.html.ErrorView;
import dev.tieout.report.html.Link;
import dev.tieout.report.html.View;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;

/** The answers that a browser gets. */
public final class Pages {
  private static final String HTML = "text/html; charset=utf-8";
  private static final int LONGEST_FILE_NAME = 120;

  private Pages() {}

  public static Response error(Refusal refusal, RoutingContext route) {
    return page(refusal.status(), viewOf(refusal), route);
  }

  static Response page(View view, RoutingContext route) {
    return page(200, view, route);
  }

  static Response page(int status, View view, RoutingContext route) {
    return html(status, render(view, route)).build();
  }

  static Response redirect(Link to) {
    return Response.status(303).header("Location", to.href()).build();
  }

  static Response download(String name, String document) {
    return html(200, document).header("Content-Disposition", attachment(name, "html")).build();
  }

  static String attachment(String name, String extension) {
    String safe = name.replaceAll("[^\\w-]+", "_");
    return "attachment; filename=\"%s.%s\""
        .formatted(safe.substring(0, Math.min(LONGEST_FILE_NAME, safe.length())), extension);
  }

  /** For the guard, which stands before the routes. */
  static void send(RoutingContext route, Refusal refusal) {
    end(route, refusal.status(), render(viewOf(refusal), route));
  }

  static void end(RoutingContext route, int status, String html) {
    route.response().putHeader("Content-Type", HTML).putHeader("Cache-Control", "no-store");
    route.response().setStatusCode(status).end(html);
    // Discards an unread body, so that a browser that is still sending gets to read the answer.
    route.request().handler(ignored -> {}).resume();
  }

  private static Response.ResponseBuilder html(int status, String html) {
    return Response.status(status).type(HTML).header("Cache-Control", "no-store").entity(html);
  }

  private static View viewOf(Refusal refusal) {
    return new ErrorView(refusal.status(), String.valueOf(refusal.getMessage()));
  }

  private static String render(View view, RoutingContext route) {
    Caller caller = Caller.of(route);
    return Dashboard.render(
        view, caller == null ? null : new Dashboard.Viewer(caller.name(), caller.maySubmit()));
  }
}
