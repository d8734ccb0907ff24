package dev.tieout.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lines and aligned tables for a terminal. */
final class Page {
  private final StringBuilder text = new StringBuilder();
  private final boolean colour;

  private boolean tight;

  Page(boolean colour) {
    this.colour = colour;
  }

  void line(Phrase... spans) {
    for (Phrase span : spans) {
      append(span);
    }
    endLine();
  }

  /** Starts a paragraph, unless one has just been started. */
  void gap() {
    if (!tight && text.length() > 1 && text.charAt(text.length() - 2) != '\n') {
      text.append('\n');
    }
  }

  /** Has the lines written as one paragraph, if {@code wanted}. */
  void withoutGaps(boolean wanted, Runnable lines) {
    tight = wanted;
    lines.run();
    tight = false;
  }

  /** A labelled message whose further lines hang under its first. */
  void note(Phrase label, String message) {
    Phrase lead = label;
    for (String line : message.lines().toList()) {
      line(Phrase.plain("  "), lead, Phrase.plain(" " + line));
      lead = Phrase.plain(" ".repeat(label.width()));
    }
  }

  /** Aligns rows in columns, leaving out any column that is empty throughout. */
  void table(String indent, List<List<Phrase>> rows, Set<Integer> rightAligned) {
    List<Integer> widths = new ArrayList<>();
    for (List<Phrase> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        if (column == widths.size()) {
          widths.add(0);
        }
        widths.set(column, Math.max(widths.get(column), row.get(column).width()));
      }
    }
    for (List<Phrase> row : rows) {
      text.append(indent);
      for (int column = 0; column < row.size(); column++) {
        if (widths.get(column) > 0) {
          String padding = " ".repeat(widths.get(column) - row.get(column).width());
          boolean right = rightAligned.contains(column);
          text.append(right ? padding : "");
          append(row.get(column));
          text.append(right ? "" : padding).append("  ");
        }
      }
      endLine();
    }
  }

  static List<Phrase> headings(String... names) {
    return List.of(names).stream().map(Phrase::faint).toList();
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void append(Phrase span) {
    if (colour && span.tone() != Phrase.Tone.PLAIN && !span.text().isEmpty()) {
      text.append("\u001b[").append(span.tone().code).append('m');
      text.append(span.text()).append("\u001b[0m");
    } else {
      text.append(span.text());
    }
  }

  private void endLine() {
    while (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
      text.setLength(text.length() - 1);
    }
    text.append('\n');
  }
}
