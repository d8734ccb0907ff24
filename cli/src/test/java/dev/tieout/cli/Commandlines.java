package dev.tieout.cli;

import dev.tieout.testservers.TestDatabase;
import java.util.List;
import java.util.regex.Pattern;

/** URLs to give to commands, and the commands that they print. */
final class Commandlines {
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\\\\'|[^\\s'])+");

  private Commandlines() {}

  static String url(String scheme, TestDatabase database) {
    return "%s://%s:%s@%s:%s/%s"
        .formatted(
            scheme,
            database.user(),
            database.password(),
            database.host(),
            database.port(),
            database.name());
  }

  /** The arguments of each command that a message offers, as a shell would split them. */
  static List<String[]> offered(String message) {
    return message
        .lines()
        .filter(line -> line.startsWith("  tieout "))
        .map(
            line ->
                WORD.matcher(line)
                    .results()
                    .skip(1)
                    .map(word -> word.group().replaceAll("'([^']*)'|\\\\(')", "$1$2"))
                    .toArray(String[]::new))
        .toList();
  }
}
