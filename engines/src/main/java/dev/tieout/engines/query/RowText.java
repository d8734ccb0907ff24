package dev.tieout.engines.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import dev.tieout.engines.spi.Checksums;
import dev.tieout.engines.spi.IsoText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** Java's reading of the text that {@link RowHash#text} has a database write. */
public final class RowText {
  private static final int HEX_DIGITS_KEPT = 15;
  private static final Pattern LENGTH = Pattern.compile("(\\d{1,9}):");

  private RowText() {}

  /** What {@link Checksums#hashesOf} must give for MD5 or SHA-256. */
  public static String number(Checksum.Hash hash, String text) {
    String hex = hash == Checksum.Hash.MD5 ? DigestUtils.md5Hex(text) : DigestUtils.sha256Hex(text);
    return new BigInteger(hex.substring(hex.length() - HEX_DIGITS_KEPT), 16).toString();
  }

  /** Gives the sink the row that the text stands for; false if the text is malformed. */
  public static boolean read(String text, List<ColumnPair> columns, Side side, RowSink sink) {
    int at = 0;
    try {
      for (int i = 0; i < columns.size(); i++) {
        boolean freeForm = columns.get(i).freeForm();
        Matcher length = LENGTH.matcher(text).region(at, text.length());
        boolean counted = freeForm && length.lookingAt();
        int start = counted ? length.end() : at;
        int end =
            counted
                ? text.offsetByCodePoints(start, Integer.parseInt(length.group(1)))
                : text.indexOf('|', at);
        String cell = text.substring(start, end);
        if (!counted && cell.equals("~")) {
          sink.column(i).sqlNull();
        } else if (counted == freeForm && text.charAt(end) == '|') {
          readCell(cell, columns.get(i), side, sink.column(i));
        } else {
          return false;
        }
        at = end + 1;
      }
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      return false;
    }
    sink.endRow();
    return at == text.length();
  }

  private static void readCell(String cell, ColumnPair column, Side side, ValueSink sink) {
    Rule rule = column.rule();
    byte[] bytes = cell.getBytes(UTF_8);
    if (rule.textual() || column.parses(side)) {
      sink.text(bytes, 0, bytes.length);
    } else if (rule.form() == Rule.Form.BINARY) {
      byte[] value = HexFormat.of().parseHex(cell);
      sink.binary(value, 0, value.length);
    } else if (rule.form() == Rule.Form.TIME) {
      IsoText.readTime(bytes, sink);
    } else if (!rule.numeric()) {
      IsoText.readMoment(bytes, sink);
    } else if (!column.on(side).type().floating()) {
      sink.decimal(new BigDecimal(cell));
    } else if (column.on(side).type().kind() == ColumnType.Kind.SINGLE) {
      sink.single((float) Double.parseDouble(cell));
    } else {
      sink.floating(Double.parseDouble(cell));
    }
  }
}
