package dev.tieout.dist;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    page.navigate(stack.api.url() + "/editor");
    page.getByLabel("Access token").fill(stack.api.token());
    press("Sign in");
    page.getByLabel("The suite, in YAML").fill(SharedStack.suite("browsed", "invoices"));
    press("Check");
    assertThat(page.locator("#result")).containsText("2 decimal places");
    press("Save");
    press("Save and run");

    assertThat(page.locator("h1")).hasText("browsed mismatched");
    assertThat(page.locator(".rows tbody tr")).hasText("42 modified amount");
    Path csv = page.waitForDownload(() -> page.getByText("Download CSV").click()).path();
    Assertions.assertThat(Files.readString(csv)).contains("invoices,hash,MODIFIED,1,42,amount");

    stack.copy.execute("UPDATE invoices SET amount = 52.50 WHERE id = 42");
    press("Recheck");
    assertThat(page.locator("h1")).hasText("browsed passed");
    page.navigate(stack.api.url() + "/?suite=browsed");
    assertThat(page.locator(".grid tbody .status")).hasText("cleared");

    try (HeldRun held = new HeldRun(stack)) {
      page.navigate(stack.api.url() + "/runs/" + held.id);
      assertThat(page.locator("#progress")).containsText("0 of 1 table done");
      press("Cancel run");
      assertThat(page.locator("h1")).hasText("held cancelled");
    }
    press("Sign out");
    page.navigate(stack.api.url() + "/runs");
    assertThat(page.locator("h1")).hasText("Sign in");
    Assertions.assertThat(faults).isEmpty();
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
