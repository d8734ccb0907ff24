package dev.tieout.dist;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The dashboard in Chromium: the one on the PATH, or the one that -Dtieout.chromium names. */
@ExtendWith(SharedStack.Resolver.class)
class BrowserTest {
  private static final String INVOICES =
      """
      CREATE TABLE invoices AS
      SELECT id, (id * 1.25)::numeric(10, 2) AS amount FROM generate_series(1, 500) id""";

  private static final List<String> OFFLINE =
      List.of(
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync");

  @AutoClose
  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));

  private final Page page =
      playwright
          .chromium()
          .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium()).setArgs(OFFLINE))
          .newPage();

  @Test
  void fromSigningInToADifferingRowAndItsRecheck(SharedStack stack) throws Exception {
    stack.shop.execute(INVOICES);
    stack.copy.execute(INVOICES, "UPDATE invoices SET amount = 0 WHERE id = 42");
    List<String> faults = watchForFaults(stack);

    signIn(stack, "/editor", stack.api.token());
    type(SharedStack.suite("browsed", "invoices"));
    press("Check");
    assertThat(page.locator("#result")).containsText("2 decimal places");
    press("Save");
    press("Save and run");

    assertThat(page.locator("h1")).hasText("browsed mismatched");
    assertThat(page.locator(".rows tbody tr")).hasText("42 modified amount Accept…");
    Download csv = page.waitForDownload(() -> page.getByText("Download CSV").click());
    Assertions.assertThat(csv.suggestedFilename()).startsWith("invoices-");
    Assertions.assertThat(Files.readString(csv.path()))
        .contains("invoices,hash,MODIFIED,1,42,amount");

    stack.copy.execute("UPDATE invoices SET amount = 52.50 WHERE id = 42");
    press("Recheck");
    assertThat(page.locator("h1")).hasText("browsed passed recheck");
    page.navigate(stack.api.url() + "/?suite=browsed");
    assertThat(page.locator(".grid tbody .status")).hasText("cleared");

    try (HeldRun held = HeldRun.atOneRow(stack)) {
      page.navigate(stack.api.url() + "/runs/" + held.id);
      assertThat(page.locator("#progress")).containsText("0 of 1 table done");
      assertThat(page.locator("#progress")).containsText("Running for");
      page.context().setOffline(true);
      assertThat(page.locator("#lost")).isVisible();
      page.context().setOffline(false);
      assertThat(page.locator("#lost")).isHidden();
      faults.removeIf(fault -> fault.contains("ERR_INTERNET_DISCONNECTED"));
      press("Cancel run");
      assertThat(page.locator("h1")).hasText("held cancelled");
    }
    press("Sign out");
    page.navigate(stack.api.url() + "/runs");
    assertThat(page.locator("h1")).hasText("Sign in");
    Assertions.assertThat(faults).isEmpty();
  }

  @Test
  void typedTextOutlastsAReloadBackAnEndedSessionAndAnotherSave(SharedStack stack)
      throws Exception {
    String suite = SharedStack.suite("typed", "prices");
    store(stack, "typed", suite);
    watchForFaults(stack);
    page.onDialog(Dialog::accept);
    signIn(stack, "/suites/typed", stack.api.token());

    type(suite.replace("copy, table: prices", "copy, table: ordrs"));
    page.reload();
    press("Check");
    assertThat(page.locator("#result")).containsText("Line 5");
    page.goBack();
    assertThat(page.locator(".CodeMirror")).containsText("ordrs");

    page.context().clearCookies();
    press("Save");
    page.getByLabel("Access token").fill(stack.api.token());
    store(stack, "typed", suite + "title: Theirs\n");
    press("Sign in");
    assertThat(page.locator("#restored")).isVisible();
    press("Save");
    assertThat(page.locator("#result"))
        .containsText(Pattern.compile("Not saved[\\s\\S]*title: Theirs"));
    assertThat(page.locator(".CodeMirror")).containsText("ordrs");

    press("Save");
    press("Replace their text");
    assertThat(page.locator("#result")).containsText("Saved, but it would fail");
    assertThat(page.locator("#restored")).isHidden();
  }

  @Test
  void aRowIsAcceptedFromItsRun(SharedStack stack) throws Exception {
    store(stack, "lenient", SharedStack.suite("lenient", "prices"));
    watchForFaults(stack);
    signIn(stack, "/suites/lenient", stack.api.token());
    press("Save and run");

    page.getByText("Accept…").click();
    assertThat(page.locator("#result")).containsText("Line 7 has the change");
    press("Save");
    assertThat(page.locator("#result")).containsText("reason");
    type(page.locator("textarea[name=text]").inputValue().replace("reason: \"\"", "reason: Known"));
    press("Save and run");

    assertThat(page.locator("h1")).hasText("lenient within threshold");
    page.setViewportSize(375, 700);
    page.navigate(stack.api.url() + "/?suite=lenient");
    assertThat(page.locator(".grid tbody .status")).hasText("redefined");
    assertThat(page.locator(".grid tbody .status")).isInViewport();
  }

  @Test
  void aReaderSeesADamagedLedgerAndCanChangeNothing(SharedStack stack) throws Exception {
    store(stack, "read", SharedStack.suite("read", "prices"));
    String run = stack.api.submit(SharedStack.suite("read", "prices"));
    stack.api.awaitReport(run);
    watchForFaults(stack);

    page.waitForDownload(() -> signIn(stack, "/runs/" + run + "/rows.csv", SharedStack.READ_TOKEN));
    assertThat(page.locator("h1")).hasText("Signed in");
    for (String path : List.of("/runs/" + run, "/suites", "/suites/read")) {
      page.navigate(stack.api.url() + path);
      assertThat(page.locator("main button:visible, main .accept")).hasCount(0);
    }

    String edit =
        "ALTER TABLE ledger_entry DISABLE TRIGGER append_only; UPDATE ledger_entry SET entry = replace(entry, '%s', '%s') WHERE run_id = '"
            + run
            + "'; ALTER TABLE ledger_entry ENABLE ALWAYS TRIGGER append_only";
    stack.auditDatabase().execute(edit.formatted("\"local\"", "\"forger\""));
    try {
      page.navigate(stack.api.url() + "/ledger/verify");
      assertThat(page.locator("#chain"))
          .containsText(Pattern.compile("damaged[\\s\\S]*was edited"));
    } finally {
      stack.auditDatabase().execute(edit.formatted("\"forger\"", "\"local\""));
    }
    page.getByText("Verify again").click();
    assertThat(page.locator("#chain h2")).hasText("The chain intact");
  }

  private void signIn(SharedStack stack, String path, String token) {
    page.navigate(stack.api.url() + path);
    page.getByLabel("Access token").fill(token);
    press("Sign in");
  }

  private void type(String text) {
    page.locator(".CodeMirror").click();
    page.keyboard().press("ControlOrMeta+A");
    page.keyboard().insertText(text);
    assertThat(page.locator(".CodeMirror"))
        .containsText(text.strip().lines().reduce((line, next) -> next).orElseThrow());
  }

  private static void store(SharedStack stack, String name, String suite) throws Exception {
    Assertions.assertThat(
            Api.send(stack.api.request("/suites/" + name).PUT(BodyPublishers.ofString(suite)))
                .statusCode())
        .isIn(200, 201);
  }

  /** Whatever the Content-Security-Policy blocks is an error on the console. */
  private List<String> watchForFaults(SharedStack stack) {
    page.setDefaultTimeout(Eventually.LIMIT.toMillis());
    PlaywrightAssertions.setDefaultAssertionTimeout(Eventually.LIMIT.toMillis());
    List<String> faults = new ArrayList<>();
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            faults.add(message.text());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().startsWith(stack.api.url())) {
            faults.add(request.url());
          }
        });
    return faults;
  }

  private void press(String button) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true))
        .click();
  }

  private static Path chromium() {
    return Optional.ofNullable(System.getProperty("tieout.chromium"))
        .map(Path::of)
        .or(
            () ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, "chromium"))
                    .filter(Files::isExecutable)
                    .findFirst())
        .orElseThrow(() -> new AssertionError("install chromium, or set -Dtieout.chromium=FILE"));
  }
}
