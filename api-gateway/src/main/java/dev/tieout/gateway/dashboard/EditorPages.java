package dev.tieout.gateway.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunSheet;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.edits.Suggestions;
import dev.tieout.core.suite.edits.SuiteEdit;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.gateway.callers.Caller;
import dev.tieout.gateway.forwarding.AuditService;
import dev.tieout.gateway.forwarding.Intake;
import dev.tieout.gateway.forwarding.Suites;
import dev.tieout.report.html.EditorView;
import dev.tieout.report.html.Link;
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
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The editor, for a new suite or a stored one. */
@Path("/")
public class EditorPages {
  /** A form can spend three bytes on each byte of text. */
  private static final int FORM_BYTES = 3 * SuiteReader.MAX_BYTES;

  @Inject Intake intake;
  @Inject Suites suites;
  @Inject AuditService audit;

  @GET
  @Path("editor")
  public Response blank(RoutingContext route) {
    return Pages.page(EditorView.starter(audit.connections()), route);
  }

  @POST
  @Path("editor")
  public Response editNew(InputStream body, RoutingContext route) throws IOException {
    return intake.with(
        body, route, FORM_BYTES, (form, share) -> edit(null, Form.of(form), share, route));
  }

  @GET
  @Path("suites/{name}")
  public Response stored(String name, RoutingContext route) {
    Form query = Form.inQuery(route);
    StoredSuite stored;
    Intake.Share reading = intake.share(SuiteReader.MAX_BYTES);
    try (reading) {
      stored = suites.get(name);
    }
    EditorView view =
        EditorView.of(name, stored, "" + stored.text(), stored.version(), audit.connections());
    try (Intake.Share share = intake.share(view.text().length())) {
      if (!query.text("run").isEmpty()) {
        view = withSuggestion(view, query, share);
      } else if (query.text("saved").equals("true") && Caller.of(route).maySubmit()) {
        view = checked(view, share).with(EditorView.Notice.SAVED);
      }
      return Pages.page(view, route);
    }
  }

  @POST
  @Path("suites/{name}")
  public Response editStored(String name, InputStream body, RoutingContext route)
      throws IOException {
    return intake.with(
        body, route, FORM_BYTES, (form, share) -> edit(name, Form.of(form), share, route));
  }

  /** Whatever goes wrong, the answer holds the text, so that nothing typed is lost. */
  private Response edit(
      @Nullable String name, Form form, Intake.Share share, RoutingContext route) {
    Suites.Sent sent = new Suites.Sent(form.text("text").getBytes(UTF_8), share);
    boolean replaces = form.fields().containsKey("replace");
    EditorView view =
        EditorView.of(
            name, null, form.text("text"), form.text(replaces ? "replace" : "version"), Map.of());
    try {
      view =
          EditorView.of(
              name,
              name == null ? null : find(name),
              view.text(),
              view.version(),
              audit.connections());
      String action = replaces ? "save" : form.text("action");
      String key = form.idempotencyKey(route.normalizedPath());
      if (action.equals("run") && name == null) {
        return follow(suites.run(sent, true, Caller.of(route), key));
      }
      if (!action.equals("run") && !action.equals("save")) {
        return Pages.page(view.with(suites.preview(sent, true)), route);
      }
      String saved = save(view, sent, Caller.of(route));
      return action.equals("run")
          ? follow(suites.runStored(saved, RunChoices.NONE, true, Caller.of(route), key))
          : Pages.redirect(new Link("/suites/" + Link.encode(saved)).with("saved", true));
    } catch (SuiteRefusedException refused) {
      return Pages.page(400, view.with(refused.problems()), route);
    } catch (Refusal refusal) {
      if (refusal.status() == 412 && name != null) {
        return Pages.page(409, view.inConflictWith(find(name)), route);
      }
      return Pages.page(
          refusal.status() == 412 ? 409 : refusal.status(), view.with(problemsOf(refusal)), route);
    }
  }

  /** Gives the name. A form that is sent twice finds its own text there, which is no conflict. */
  private String save(EditorView view, Suites.Sent sent, Caller caller) {
    String own =
        view.name() == null
            ? suites.preview(sent, false).suite()
            : suites.asStored(view.name(), sent).name();
    if (view.name() != null && !own.equals(view.name())) {
      String why =
          "the suite is stored as %s, and its nights are kept under that name. Leave the name as it is, or save this text as a new suite"
              .formatted(view.name());
      throw new SuiteRefusedException(
          List.of(new Problem("", Suites.lines(sent).ofName(), "name", why)));
    }
    StoredSuite stored = view.name() == null ? find(own) : view.stored();
    if (stored == null || !view.text().equals(stored.text())) {
      boolean isNew = view.version().isEmpty();
      suites.save(
          own,
          sent,
          caller,
          new StoredSuite.Expectation(isNew ? List.of() : List.of(view.version()), isNew));
    }
    return own;
  }

  private EditorView checked(EditorView view, Intake.Share share) {
    try {
      return view.with(suites.preview(new Suites.Sent(view.text().getBytes(UTF_8), share), true));
    } catch (SuiteRefusedException refused) {
      return view.with(refused.problems());
    } catch (Refusal refusal) {
      return view.with(problemsOf(refusal));
    }
  }

  /** The link names a place in a report, so that no key stands in an address. */
  private EditorView withSuggestion(EditorView view, Form query, Intake.Share share) {
    String reconciliation = query.text("reconciliation");
    Link sheet =
        new Link("/internal/overview/run")
            .with("id", query.text("run"))
            .with("reconciliation", reconciliation);
    boolean accepts = !query.text("row").isEmpty();
    int index = Math.max(0, NumberUtils.toInt(query.text(accepts ? "row" : "setting")));
    String change =
        Optional.ofNullable(audit.get(sheet.href(), RunSheet.class).chosen())
            .flatMap(
                report ->
                    accepts
                        ? Suggestions.acceptance(report, index)
                        : Suggestions.setting(report, index))
            .orElseThrow(() -> new Refusal(404, "the run suggests no such change"));
    SuiteEdit.Edited edited =
        share
            .parse(() -> SuiteEdit.add(view.text(), reconciliation, change), any -> 0)
            .orElse(new SuiteEdit.Edited(view.text(), 0));
    return view.withText(edited.text())
        .with(
            new EditorView.Notice(
                false,
                false,
                new EditorView.Suggestion(reconciliation, change, edited.line(), accepts)));
  }

  private @Nullable StoredSuite find(String name) {
    try {
      return suites.get(name);
    } catch (Refusal refusal) {
      if (refusal.status() == 404) {
        return null;
      }
      throw refusal;
    }
  }

  private static List<Problem> problemsOf(Refusal refusal) {
    return List.of(new Problem("", 0, "", String.valueOf(refusal.getMessage())));
  }

  private static Response follow(RunState run) {
    return Pages.redirect(Link.toRun(run.runId()));
  }
}
