package dev.tieout.core.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.compare.Change;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.explain.Clue.Cause;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Finds text that changed its case, its padding, its encoding or its length. */
record TextPair(String source, String target, boolean json) implements ValuePair {
  private static final char REPLACEMENT = 0xFFFD;

  /** What Windows and MySQL, which call it latin1, show for the bytes from 0x80 on. */
  private static final String WINDOWS_1252 = upperHalf();

  /** NULL on one side and empty text on the other. */
  private record NullAndEmpty() implements ValuePair {
    @Override
    public List<Clue> suggestions() {
      return List.of(Clue.onTarget(Cause.NULL_VS_EMPTY, 0));
    }

    @Override
    public boolean fits(Clue clue) {
      return clue.cause() == Cause.NULL_VS_EMPTY;
    }
  }

  static ValuePair of(Change change) {
    String source = change.text(Side.SOURCE);
    String target = change.text(Side.TARGET);
    if (source == null || target == null) {
      return "".equals(source) || "".equals(target) ? new NullAndEmpty() : UNEXPLAINED;
    }
    return source.equals(target)
        ? UNEXPLAINED
        : new TextPair(source, target, change.column().rule().form() == Rule.Form.JSON);
  }

  @Override
  public List<Clue> suggestions() {
    List<Clue> clues = new ArrayList<>();
    if (!json) {
      clues.add(Clue.onTarget(Cause.LETTER_CASE, 0));
      clues.add(Clue.onTarget(Cause.PADDING, 0));
      clues.add(Clue.onTarget(Cause.CASE_AND_PADDING, 0));
    }
    for (Side side : Side.values()) {
      clues.add(new Clue(Cause.MISREAD, side, 0));
      clues.add(new Clue(Cause.REPLACED, side, 0));
    }
    clues.add(Clue.onTarget(Cause.CUT_TEXT, length(target)));
    return clues;
  }

  @Override
  public boolean fits(Clue clue) {
    String altered = clue.side().of(source, target);
    String original = clue.side().of(target, source);
    return switch (clue.cause()) {
      case LETTER_CASE -> sameLetters(source, target);
      case PADDING -> source.strip().equals(target.strip());
      case CASE_AND_PADDING -> sameLetters(source.strip(), target.strip());
      case MISREAD -> misread(original, altered);
      case REPLACED -> replaced(original, altered);
      case CUT_TEXT ->
          !target.isEmpty() && source.startsWith(target) && length(target) == clue.amount();
      case NULL_VS_EMPTY,
          ROUNDED,
          ROUNDED_OTHERWISE,
          CUT_NUMBER,
          CUT_FRACTION,
          SHIFTED,
          ZONED,
          ROUNDED_FRACTION,
          CUT_TIME ->
          false;
    };
  }

  private static boolean sameLetters(String left, String right) {
    return ComparedText.caseFolded(left).equals(ComparedText.caseFolded(right));
  }

  private static boolean misread(String original, String altered) {
    byte[] bytes = original.getBytes(UTF_8);
    boolean same = bytes.length == altered.length();
    for (int index = 0; same && index < bytes.length; index++) {
      int code = bytes[index] & 0xFF;
      char shown = altered.charAt(index);
      same = shown == code || (code >= 0x80 && shown == WINDOWS_1252.charAt(code - 0x80));
    }
    return same;
  }

  private static boolean replaced(String original, String altered) {
    int[] before = original.codePoints().toArray();
    int[] after = altered.codePoints().toArray();
    boolean same = before.length == after.length;
    for (int index = 0; same && index < before.length; index++) {
      boolean marked = after[index] == '?' || after[index] == REPLACEMENT;
      same = after[index] == before[index] || (marked && before[index] >= 0x80);
    }
    return same;
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String upperHalf() {
    byte[] bytes = new byte[0x80];
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] = (byte) (0x80 + index);
    }
    return new String(bytes, Charset.forName("windows-1252"));
  }
}
