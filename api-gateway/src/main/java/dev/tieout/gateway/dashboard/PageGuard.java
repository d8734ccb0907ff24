package dev.tieout.gateway.dashboard;

import dev.tieout.core.messages.BearerToken;
import dev.tieout.core.messages.Refusal;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.callers.Callers;
import dev.tieout.report.html.Link;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.regex.Pattern;

/** Stands before the dashboard's pages. Its cookie opens these paths and no others. */
@Singleton
public class PageGuard {
  private static final Pattern PAGES =
      Pattern.compile("/|/(runs|suites|editor|ledger|assets|sign-in|sign-out)(/.*)?");
  private static final Pattern OPEN = Pattern.compile("/sign-in|/sign-out|/assets/[\\w.]+");

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self';"
              + " connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
          "X-Content-Type-Options",
          "nosniff",
          // With no-referrer, a browser would send a form's Origin as null.
          "Referrer-Policy",
          "same-origin");

  @Inject Callers callers;
  @Inject SessionCookie cookie;

  public static boolean covers(String path) {
    return PAGES.matcher(path).matches();
  }

  public void guard(RoutingContext route) {
    route.response().headers().addAll(HEADERS);
    if (!onlyReads(route) && !isFromOwnPage(route.request())) {
      Pages.send(route, new Refusal(403, "this form was sent from another site"));
    } else if (OPEN.matcher(route.normalizedPath()).matches()) {
      route.next();
    } else {
      String bearer = BearerToken.presentedIn(route.request().getHeader("Authorization"));
      callers
          .identify(bearer.isEmpty() ? cookie.tokenIn(route) : bearer)
          .subscribe()
          .with(caller -> admit(caller, route), failure -> askToSignIn(route));
    }
  }

  /** SameSite is not enough: another port or subdomain is the same site. */
  private static boolean isFromOwnPage(HttpServerRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    if (site != null) {
      return site.equals("same-origin");
    }
    // Browsers send that header only over TLS and to loopback.
    String origin = request.getHeader("Origin");
    return origin != null
        && origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"));
  }

  private static void admit(Caller caller, RoutingContext route) {
    caller.attachTo(route);
    if (caller.maySubmit() || onlyReads(route)) {
      route.next();
    } else {
      Pages.send(route, new Refusal(403, "your token may only read"));
    }
  }

  private static void askToSignIn(RoutingContext route) {
    String wanted = route.request().uri();
    // The editor keeps what was typed, and gives it back when it is next opened.
    boolean canOpen = onlyReads(route) || route.normalizedPath().matches("/editor|/suites/[^/]+");
    String next = canOpen && !wanted.equals("/") ? wanted : null;
    route.response().putHeader("Location", new Link("/sign-in").with("next", next).href());
    Pages.end(route, 303, "");
  }

  private static boolean onlyReads(RoutingContext route) {
    HttpMethod method = route.request().method();
    return method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
  }
}
