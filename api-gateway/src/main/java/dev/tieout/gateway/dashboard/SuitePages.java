package dev.tieout.gateway.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.gateway.forwarding.Suites;
import dev.tieout.report.html.EditorView;
import dev.tieout.report.html.Link;
import dev.tieout.report.html.SuitesView;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored suites, and the editor. */
@Path("/")
public class SuitePages {
  private static final int SUITES = 100;

  /** A form can spend three bytes on each byte of text. */
  private static final int FORM_BYTES = 3 * SuiteReader.MAX_BYTES;

  @Inject Suites suites;
  @Inject AuditService audit;

  @GET
  @Path("suites")
  public Response list(RoutingContext route) {
    StoredSuite.Page page = suites.list(Form.inQuery(route).text("cursor"), SUITES);
    return Pages.page(new SuitesView(page), route);
  }

  @GET
  @Path("editor")
  public Response blank(RoutingContext route) {
    return Pages.page(EditorView.starter(audit.connections()), route);
  }

  @POST
  @Path("editor")
  public Response editNew(InputStream body, RoutingContext route) throws IOException {
    return edit(null, Form.read(body, FORM_BYTES), route);
  }

  @GET
  @Path("suites/{name}")
  public Response stored(String name, RoutingContext route) {
    StoredSuite stored = suites.get(name);
    boolean saved = Form.inQuery(route).text("saved").equals("true");
    return Pages.page(
        new EditorView(stored, "" + stored.text(), audit.connections(), List.of(), null, saved),
        route);
  }

  @POST
  @Path("suites/{name}")
  public Response editStored(String name, InputStream body, RoutingContext route)
      throws IOException {
    return edit(name, Form.read(body, FORM_BYTES), route);
  }

  @POST
  @Path("suites/{name}/run")
  public Response run(String name, RoutingContext route) {
    return follow(suites.runStored(name, RunChoices.NONE, true, Caller.of(route), null));
  }

  @POST
  @Path("suites/{name}/delete")
  public Response delete(String name) {
    suites.delete(name);
    return Pages.redirect(new Link("/suites"));
  }

  /** Whatever goes wrong, the answer holds the text, so that nothing typed is lost. */
  private Response edit(@Nullable String name, Form form, RoutingContext route) {
    String text = form.text("text");
    StoredSuite stored = null;
    Map<String, ConnectionPolicy> connections = Map.of();
    List<Problem> problems;
    int status = 400;
    try {
      stored = name == null ? null : suites.get(name);
      connections = audit.connections();
      byte[] bytes = text.getBytes(UTF_8);
      return switch (form.text("action")) {
        case "save" -> save(name == null ? unusedName(bytes) : name, bytes, route);
        case "run" -> saveAndRun(name, bytes, route);
        default -> {
          SuitePreview preview = suites.preview(bytes, true);
          yield Pages.page(
              new EditorView(stored, text, connections, List.of(), preview, false), route);
        }
      };
    } catch (SuiteRefusedException refused) {
      problems = refused.problems();
    } catch (Refusal refusal) {
      problems = List.of(new Problem("", 0, "", String.valueOf(refusal.getMessage())));
      status = refusal.status();
    }
    return Pages.page(
        status, new EditorView(stored, text, connections, problems, null, false), route);
  }

  private Response save(String name, byte[] text, RoutingContext route) {
    suites.save(name, text, Caller.of(route));
    return Pages.redirect(new Link("/suites/" + Link.encode(name)).with("saved", true));
  }

  /** A suite that was never saved runs once, and is not kept. */
  private Response saveAndRun(@Nullable String name, byte[] text, RoutingContext route) {
    if (name == null) {
      return follow(suites.run(text, true, Caller.of(route), null));
    }
    suites.save(name, text, Caller.of(route));
    return run(name, route);
  }

  private String unusedName(byte[] text) {
    String name = suites.preview(text, false).suite();
    try {
      suites.get(name);
    } catch (Refusal refusal) {
      if (refusal.status() == 404) {
        return name;
      }
      throw refusal;
    }
    throw new Refusal(409, "a suite named " + name + " is stored already; give this another name");
  }

  private static Response follow(RunState run) {
    return Pages.redirect(Link.toRun(run.runId()));
  }
}
