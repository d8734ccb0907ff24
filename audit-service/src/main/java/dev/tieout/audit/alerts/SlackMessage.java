package dev.tieout.audit.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.report.Printable;
import dev.tieout.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An alert for Slack's incoming webhooks. Only the link is markup, so nothing that a suite or a
 * database wrote can format, link or mention.
 *
 * @param text what a notification shows
 */
record SlackMessage(String text, boolean mrkdwn, List<Block> blocks) {
  /** Escaped, this many characters stay within Slack's 3,000. */
  private static final int LONGEST_LINE = 550;

  record Block(String type, Text text) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Text(String type, String text, @Nullable Boolean emoji) {}

  static SlackMessage of(Alert alert) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(plain(alert.text()));
    if (!alert.annotations().isEmpty()) {
      blocks.add(plain(String.join(", ", new RunLabels(null, alert.annotations()).pairs())));
    }
    for (Alert.Verdict verdict : alert.reconciliations()) {
      blocks.add(
          plain(
              "• "
                  + verdict.name()
                  + " "
                  + verdict.status().label()
                  + ": "
                  + verdict.text()
                  + verdict.structure().stream()
                      .map(fault -> "; " + Words.of(fault.kind()) + " in " + fault.table())
                      .collect(Collectors.joining())));
    }
    long unlisted =
        alert.counts().getOrDefault("mismatched", 0L)
            + alert.counts().getOrDefault("failed", 0L)
            - alert.reconciliations().size();
    if (unlisted > 0) {
      blocks.add(plain("and " + Words.number(unlisted) + " more"));
    }
    String text = escaped(alert.text());
    if (alert.url() != null) {
      String label = alert.runId() == null ? "Open the suite" : "Open the run";
      blocks.add(
          new Block("section", new Text("mrkdwn", "<" + alert.url() + "|" + label + ">", null)));
      text += " " + alert.url();
    }
    return new SlackMessage(text, false, blocks);
  }

  private static Block plain(String text) {
    return new Block("section", new Text("plain_text", escaped(text), false));
  }

  private static String escaped(String text) {
    String line = Printable.line(text);
    if (line.codePointCount(0, line.length()) > LONGEST_LINE) {
      line = line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "…";
    }
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
