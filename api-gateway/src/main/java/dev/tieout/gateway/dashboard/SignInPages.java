package dev.tieout.gateway.dashboard;

import dev.tieout.core.messages.Refusal;
import dev.tieout.gateway.callers.Callers;
import dev.tieout.report.html.Dashboard;
import dev.tieout.report.html.DownloadView;
import dev.tieout.report.html.Link;
import dev.tieout.report.html.SignInView;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** What needs no token: signing in and out, and the files that pages load. */
@Path("/")
public class SignInPages {

  private static final Pattern DOWNLOAD =
      Pattern.compile("(/ledger/report|/runs/[^/]+/(rows\\.csv|report\\.html))(\\?.*)?");

  @Inject Callers callers;
  @Inject SessionCookie cookie;

  @GET
  @Path("sign-in")
  public Response form(RoutingContext route) {
    return Pages.page(new SignInView(Form.inQuery(route).text("next"), null), route);
  }

  @POST
  @Path("sign-in")
  public Response signIn(InputStream body, RoutingContext route) throws IOException {
    Form form = Form.read(body);
    String token = form.text("token").strip();
    try {
      callers.identify(token).await().indefinitely().attachTo(route);
    } catch (RuntimeException e) {
      String why = e instanceof Refusal ? e.getMessage() : "that token is not valid";
      return Pages.page(403, new SignInView(form.text("next"), why), route);
    }
    cookie.set(token, route);
    Link next = new Link(ownPage(form.text("next")));
    if (!DOWNLOAD.matcher(next.href()).matches()) {
      return Pages.redirect(next);
    }
    // A download leaves the page as it is, and that would be this form.
    return Response.fromResponse(Pages.page(new DownloadView(next), route))
        .header("Refresh", "0; url=" + next)
        .build();
  }

  @POST
  @Path("sign-out")
  public Response signOut(RoutingContext route) {
    cookie.clear(route);
    return Pages.redirect(new Link("/sign-in"));
  }

  @GET
  @Path("assets/{name}")
  public Response asset(String name) {
    Dashboard.Asset asset =
        Dashboard.asset(name)
            .or(() -> CodeMirror.asset(name))
            .orElseThrow(() -> new Refusal(404, "there is no such file"));
    return Response.ok(asset.text(), asset.type() + "; charset=utf-8")
        .header("Cache-Control", "max-age=86400")
        .build();
  }

  /** A link to the sign-in page must not be able to lead on to another site. */
  static String ownPage(String next) {
    boolean own = next.matches("\\p{Graph}+") && PageGuard.covers(next.split("\\?", 2)[0]);
    return own ? next : "/";
  }
}
