package dev.tieout.gateway.dashboard;

import dev.tieout.core.messages.Refusal;
import dev.tieout.gateway.callers.Callers;
import dev.tieout.report.html.Dashboard;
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

/** What needs no token: signing in and out, and the files that pages load. */
@Path("/")
public class SignInPages {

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
      callers.identify(token).await().indefinitely();
    } catch (RuntimeException e) {
      String why = e instanceof Refusal ? e.getMessage() : "that token is not valid";
      return Pages.page(403, new SignInView(form.text("next"), why), route);
    }
    cookie.set(token, route);
    return Pages.redirect(new Link(ownPage(form.text("next"))));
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
        Dashboard.asset(name).orElseThrow(() -> new Refusal(404, "there is no such file"));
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
