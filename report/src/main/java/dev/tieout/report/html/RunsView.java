package dev.tieout.report.html;

import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.RunState.RunPage;
import dev.tieout.core.verdict.Status;
import java.util.Arrays;
import java.util.List;

/** Runs, newest first. An empty filter matches all. */
public record RunsView(RunPage page, String suite, String status) implements View {

  @Override
  public String title() {
    return "Runs";
  }

  public List<Status> statuses() {
    return Arrays.stream(Status.values()).filter(each -> each != Status.SKIPPED).toList();
  }

  public boolean going() {
    return page.runs().stream().anyMatch(run -> run.status() == Status.RUNNING);
  }

  public String took(RunState run) {
    return RunDocument.took(run.startedAt(), run.finishedAt());
  }

  public Link older() {
    return new Link("/runs")
        .with("suite", suite)
        .with("status", status)
        .with("cursor", page.next());
  }
}
