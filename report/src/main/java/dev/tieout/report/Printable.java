package dev.tieout.report;

import java.util.HexFormat;
import java.util.stream.Collectors;

/** Turns users' text into text that a terminal only prints. */
public final class Printable {
  private Printable() {}

  /** One line, with control and invisible characters spelt out. */
  public static String line(String text) {
    return text.codePoints()
        .mapToObj(point -> isHidden(point) ? spell(point) : Character.toString(point))
        .collect(Collectors.joining());
  }

  /** A message that keeps its line breaks. */
  public static String lines(String text) {
    return text.lines().map(Printable::line).collect(Collectors.joining("\n"));
  }

  static boolean isHidden(int point) {
    int type = Character.getType(point);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.SURROGATE
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || (type == Character.SPACE_SEPARATOR && point != ' ')
        || point == 0xFFFE
        || point == 0xFFFF;
  }

  /** As a JSON string would spell it. */
  static String spell(int point) {
    int common = "\n\r\t".indexOf(point);
    if (common >= 0) {
      return "\\" + "nrt".charAt(common);
    }
    StringBuilder spelt = new StringBuilder();
    for (char unit : Character.toChars(point)) {
      spelt.append("\\u").append(HexFormat.of().toHexDigits(unit));
    }
    return spelt.toString();
  }
}
