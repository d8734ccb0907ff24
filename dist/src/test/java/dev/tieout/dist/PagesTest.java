package dev.tieout.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The dashboard over plain HTTP, where a test can send what no well-behaved page would. */
@ExtendWith(SharedStack.Resolver.class)
class PagesTest {
  private static final String HOSTILE = "<img src=x>&\"";

  private final SharedStack stack;
  private final String cookie;

  PagesTest(SharedStack stack) throws Exception {
    this.stack = stack;
    cookie = signIn(stack.api.token());
  }

  @Test
  void aPageNeedsTheCookieAndTheCookieOpensOnlyPages() throws Exception {
    assertThat(header(get("/runs/r1?all=true", "a=b"), "Location"))
        .isEqualTo("/sign-in?next=%2Fruns%2Fr1%3Fall%3Dtrue");
    assertThat(header(get("/", cookie), "Content-Security-Policy")).contains("default-src 'none'");
    assertThat(get("/api/v1/runs", cookie).statusCode()).isEqualTo(401);
    assertThat(Api.send(form("/api/v1/runs", "", cookie)).statusCode()).isEqualTo(401);
    assertThat(cookie).doesNotContain(stack.api.token());
    assertThat(Api.send(form("/sign-in", "token=wrong", "a=b")).headers().map())
        .doesNotContainKey("set-cookie");
  }

  @Test
  void onlyTheGatewaysOwnPagesCanSendAForm() throws Exception {
    String save = "action=save&text=" + encode(SharedStack.suite("forged", "prices"));
    String otherPort = "http://127.0.0.1:1";
    for (HttpRequest.Builder forged :
        new HttpRequest.Builder[] {
          form("/editor", save, cookie).setHeader("Origin", otherPort),
          form("/editor", save, cookie).setHeader("Origin", "null"),
          form("/editor", save, cookie).header("Sec-Fetch-Site", "same-site"),
          request("/editor", cookie).POST(BodyPublishers.ofString(save)),
          form("/sign-in", "token=" + stack.api.token(), "a=b").setHeader("Origin", otherPort),
          form("/editor", save, signIn(SharedStack.READ_TOKEN))
        }) {
      assertThat(Api.send(forged).statusCode()).isEqualTo(403);
    }
    assertThat(get("/suites/forged", cookie).statusCode()).isEqualTo(404);
  }

  @Test
  void theEditorKeepsRefusedTextAndOverwritesNoOtherSuite() throws Exception {
    String suite = SharedStack.suite("edited", "prices");
    HttpResponse<String> refused = save(suite + "schedule: {cron: '99 2 * * *'}");
    assertThat(refused.statusCode()).isEqualTo(400);
    assertThat(refused.body()).contains("Line 7", "99 2 * * *&#39;}</textarea>");
    assertThat(save(suite).statusCode()).isEqualTo(303);
    assertThat(save(suite).statusCode()).as("a double click").isEqualTo(303);
    assertThat(save(suite + "title: Another").statusCode()).isEqualTo(409);
    assertThat(
            Api.send(
                    form(
                        "/suites/edited",
                        "action=save&text=" + encode(suite.replace("edited", "renamed")),
                        cookie))
                .body())
        .contains("Line 1", "stored as edited");
    assertThat(get("/ledger/report?suite=edited", cookie).body())
        .contains("no run of this suite", "never checked", "verify --server " + stack.api.url());
    assertThat(get("/suites", cookie).body()).contains("/suites/edited");
    assertThat(Api.send(form("/suites/edited/delete", "", cookie)).statusCode()).isEqualTo(303);
    assertThat(get("/suites", cookie).body()).doesNotContain("edited");
  }

  @Test
  void aReaderSeesARunEverywhereWithItsDataAsText() throws Exception {
    stack.shop.execute("CREATE TABLE marked AS SELECT '" + HOSTILE + "' AS id, 1 AS summary");
    stack.copy.execute("CREATE TABLE marked AS SELECT '" + HOSTILE + "' AS id, 2 AS summary");
    String run = stack.api.submit(SharedStack.suite("marked", "marked"));
    stack.api.awaitReport(run);
    String reader = signIn(SharedStack.READ_TOKEN);

    for (String page : new String[] {"/runs/" + run, "/runs/" + run + "/report.html"}) {
      assertThat(get(page, reader).body())
          .contains("&lt;img src=x&gt;&amp;&quot;")
          .doesNotContain("<img");
    }
    assertThat(get("/runs/" + run + "/rows.csv", reader).body()).contains("<img src=x>&");
    assertThat(get("/?suite=marked", reader).body()).contains(": mismatched, 1 row\"");
    assertThat(get("/runs/" + run, reader).body())
        .contains("tieout repair " + run + " --include marked --server");
    assertThat(get("/ledger?table=marked", reader).body()).contains(run);
    assertThat(get("/ledger/report?suite=marked", reader).body()).contains(run, ">verified<");
    Eventually.eventually(
        "the chain was verified", () -> get("/ledger", reader).body().contains(">intact<"));

    ProcessBuilder report =
        Installed.tieout(
            stack.folder, "ledger", "report", "--suite", "marked", "--server", stack.api.url());
    report.environment().put("TIEOUT_TOKEN", SharedStack.READ_TOKEN);
    assertThat(Outcome.of(report).out()).contains(run, "0 of 1 table ended the period with a pass");
  }

  @Test
  void neitherADeeperDrillNorItsRecheckClearsANight() throws Exception {
    stack.shop.execute("CREATE TABLE summed AS SELECT 1 AS id, 1 AS shop, 1 AS amount");
    stack.copy.execute("CREATE TABLE summed AS SELECT 1 AS id, 1 AS shop, 2 AS amount");
    String run =
        stack.api.submit(
            SharedStack.suite("summed", "summed")
                + "    mode: aggregate\n    aggregate: {measures: [{column: amount, function: SUM}]}");
    stack.api.awaitReport(run);

    assertThat(get("/runs/" + run, cookie).body()).contains("<option value=\"shop\">");
    String drill = follow("/runs/" + run + "/drill-deeper", "reconciliation=summed&column=shop");
    stack.copy.execute("UPDATE summed SET amount = 1");
    String recheck = follow("/runs/" + drill + "/recheck", "");

    assertThat(stack.api.get("/runs/" + recheck).get("status").asText()).isEqualTo("passed");
    assertThat(get("/?suite=summed", cookie).body())
        .contains(run, ": mismatched; 2 of 3 columns\"")
        .doesNotContain(drill, recheck);
    assertThat(get("/runs/" + run, cookie).body()).contains("compared 2 of 3 columns", drill);
    assertThat(get("/runs?suite=summed", cookie).body())
        .contains(">recheck of a drill<", ">drill<");
    assertThat(get("/runs?suite=summed", cookie).body()).contains("1 compared only in part");
    assertThat(stack.api.get("/ledger/report?suite=summed").findValuesAsText("outcome"))
        .startsWith("mismatched");
  }

  @Test
  void aFormThatIsSentTwiceStartsOneRun() throws Exception {
    String run = stack.api.submit(SharedStack.suite("twice", "prices"));
    stack.api.awaitReport(run);
    String recheck = "/runs/" + run + "/recheck";

    assertThat(follow(recheck, "once=a"))
        .isEqualTo(follow(recheck, "once=a"))
        .isNotEqualTo(follow(recheck, "once=b"));
  }

  /** Sends a form that starts a run, and gives the run's id once it has ended. */
  private String follow(String path, String body) throws Exception {
    String run =
        header(Api.send(form(path, body, cookie)), "Location").replaceAll("/runs/|\\?.*", "");
    stack.api.awaitReport(run);
    return run;
  }

  private String signIn(String token) throws Exception {
    String set = header(Api.send(form("/sign-in", "token=" + encode(token), "a=b")), "Set-Cookie");
    assertThat(set).containsPattern("(?i)HttpOnly").contains("SameSite=Lax");
    return set.substring(0, set.indexOf(';'));
  }

  private HttpResponse<String> save(String suite) throws Exception {
    return Api.send(form("/editor", "action=save&text=" + encode(suite), cookie));
  }

  private HttpResponse<String> get(String path, String sent) throws Exception {
    return Api.send(request(path, sent));
  }

  private HttpRequest.Builder form(String path, String body, String sent) {
    return request(path, sent)
        .header("Origin", stack.api.url())
        .header("Content-Type", "application/x-www-form-urlencoded")
        .POST(BodyPublishers.ofString(body));
  }

  private HttpRequest.Builder request(String path, String sent) {
    return HttpRequest.newBuilder(URI.create(stack.api.url() + path))
        .timeout(Eventually.LIMIT)
        .header("Cookie", sent);
  }

  private static String header(HttpResponse<String> response, String name) {
    return response
        .headers()
        .firstValue(name)
        .orElseThrow(() -> new AssertionError(response.body()));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
