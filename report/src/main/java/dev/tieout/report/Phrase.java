package dev.tieout.report;

import dev.tieout.core.verdict.Status;

/** Text in one tone. All text reaches a page as a span, which is where it is made printable. */
record Phrase(String text, Tone tone) {
  static final Phrase EMPTY = plain("");

  /** How text stands out, as the parameters of an ANSI sequence. */
  enum Tone {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    GOOD("1;32"),
    CAUTION("1;33"),
    BAD("1;31"),
    COMMAND("36");

    final String code;

    Tone(String code) {
      this.code = code;
    }

    static Tone of(Status status) {
      return switch (status) {
        case PASSED -> GOOD;
        case WITHIN_THRESHOLD, CANCELLED, RUNNING -> CAUTION;
        case MISMATCHED, FAILED -> BAD;
        case SKIPPED -> FAINT;
      };
    }
  }

  Phrase {
    text = Printable.line(text);
  }

  static Phrase plain(String text) {
    return new Phrase(text, Tone.PLAIN);
  }

  static Phrase strong(String text) {
    return new Phrase(text, Tone.STRONG);
  }

  static Phrase faint(String text) {
    return new Phrase(text, Tone.FAINT);
  }

  static Phrase of(Status status) {
    return new Phrase(status.label(), Tone.of(status));
  }

  /** Terminal cells, near enough: wide scripts and emoji take two, and accents none. */
  int width() {
    return text.codePoints().map(Phrase::width).sum();
  }

  private static int width(int point) {
    if (Character.getType(point) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        (point >= 0x2E80 && point <= 0xD7A3)
            || (point >= 0xFF01 && point <= 0xFF60)
            || (point >= 0x1F300 && point <= 0x3FFFD);
    return wide ? 2 : 1;
  }
}
