package dev.tieout.engines.duckdb.cells;

import dev.tieout.core.failure.UnclearFile.Remedy;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.duckdb.cells.TextFormat.Separator;

/** How numbers are written. A value is the number's plain text, so that no digit is lost yet. */
enum NumberSpelling implements Spelling {
  PLAIN(Separator.POINT, ""),
  POINT(Separator.POINT, "[, '\u00a0\u202f\u2019]"),
  COMMA(Separator.COMMA, "[. '\u00a0\u202f\u2019]");

  private final Separator separator;
  private final String thousands;

  NumberSpelling(Separator separator, String thousands) {
    this.separator = separator;
    this.thousands = thousands;
  }

  static NumberSpelling of(Separator separator) {
    return separator == Separator.POINT ? POINT : COMMA;
  }

  @Override
  public String value(CellColumn column) {
    return separator == Separator.POINT
        ? column.shortCut("-?\\d+(\\.\\d+)?", column.cell(), anyForm(column))
        : column.shortCut(
            "-?\\d+(,\\d+)?", "replace(" + column.cell() + ", ',', '.')", anyForm(column));
  }

  private String anyForm(CellColumn column) {
    String mark = separator == Separator.POINT ? "\\." : ",";
    String whole = thousands.isEmpty() ? "\\d+" : "(\\d+|[1-9]\\d?\\d?(" + thousands + "\\d{3})+)";
    // PostgreSQL exports money with its sign.
    String sign = column.wanted().name().equalsIgnoreCase("money") ? "( ?\\p{Sc} ?)?" : "";
    String shape =
        "[-+]?%3$s(%1$s(%2$s\\d*)?|%2$s\\d+)([eE][-+]?\\d{1,3})?%3$s".formatted(whole, mark, sign);
    String text =
        column.shaped(shape + (column.wanted().floating() ? "|(?i:nan|[-+]?inf(inity)?)" : ""));
    if (!sign.isEmpty()) {
      text = "regexp_replace(" + text + ", ' ?\\p{Sc} ?', '', 'g')";
    }
    if (!thousands.isEmpty()) {
      text = "regexp_replace(" + text + ", '" + thousands.replace("'", "''") + "', '', 'g')";
    }
    if (separator == Separator.COMMA) {
      text = "replace(" + text + ", ',', '.')";
    }
    if (!column.wanted().whole()) {
      return text;
    }
    // MySQL keeps its booleans in integers.
    boolean logical = column.wanted().kind() == Kind.BOOLEAN;
    return "coalesce(%s, CASE WHEN %s THEN '1' WHEN %s THEN '0' END)"
        .formatted(
            text,
            column.matches(logical ? "(?i)true|t|yes|y" : "(?i)true|t"),
            column.matches(logical ? "(?i)false|f|no|n" : "(?i)false|f"));
  }

  @Override
  public Remedy remedy() {
    String half = separator == Separator.POINT ? "0.5" : "0,5";
    return new Remedy("If a half is written " + half, "decimal_separator", separator.label());
  }
}
