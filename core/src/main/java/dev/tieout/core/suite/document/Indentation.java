package dev.tieout.core.suite.document;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Finds a line that is indented one space too far. The parser takes it for the start of a block,
 * and stops only at a later line that is right.
 */
final class Indentation {
  private static final int MOST_TRIES = 6;
  private static final int LONGEST_TEXT = 500_000;

  private Indentation() {}

  /** Lines count from 0. Those with the rarest indentation are tried first, then the nearest. */
  static Optional<Integer> lineTooFarIn(String text, int stoppedAt) {
    if (text.length() > LONGEST_TEXT) {
      return Optional.empty();
    }
    List<String> lines = text.lines().toList();
    Map<Integer, Long> uses =
        lines.stream()
            .filter(Indentation::hasContent)
            .collect(groupingBy(Indentation::depth, counting()));
    Comparator<Integer> rarest =
        Comparator.comparing(line -> uses.getOrDefault(depth(lines.get(line)), 0L));
    return IntStream.range(0, Math.min(stoppedAt + 1, lines.size()))
        .boxed()
        .filter(line -> hasContent(lines.get(line)) && uses.containsKey(depth(lines.get(line)) - 1))
        .sorted(rarest.thenComparing(Comparator.reverseOrder()))
        .limit(MOST_TRIES)
        .filter(line -> parsesWithOneSpaceLess(lines, line))
        .findFirst();
  }

  private static boolean parsesWithOneSpaceLess(List<String> lines, int line) {
    List<String> mended = new ArrayList<>(lines);
    mended.set(line, lines.get(line).substring(1));
    String text = String.join("\n", mended);
    try {
      new Parse(YamlFile.settingsFor(text)).parseString(text).forEach(event -> {});
      return true;
    } catch (YamlEngineException e) {
      return false;
    }
  }

  private static boolean hasContent(String line) {
    return !line.isBlank() && !line.stripLeading().startsWith("#");
  }

  private static int depth(String line) {
    return StringUtils.indexOfAnyBut(line, " ");
  }
}
