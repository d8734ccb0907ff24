package dev.tieout.core.suite.reading;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.suite.edition.Wording;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Digests a suite as it is written, into its {@link Edition}. */
final class Wordings {
  private static final int DIGITS = 12;
  private static final Pattern VARIABLE = Pattern.compile("\\{\\{([^{}]{1,200})}}");

  /** The keys of a connection that say where it leads, and cannot hold a secret. */
  private static final List<String> WHEREABOUTS =
      List.of(
          "account",
          "catalog",
          "database",
          "dataset",
          "host",
          "hostname",
          "path",
          "port",
          "project_id",
          "schema",
          "service_name");

  private final Node root;
  private final Problems known = new Problems();
  private final Map<String, String> variables = new HashMap<>();

  private Wordings(Node root) {
    this.root = root;
  }

  /** {@code names} are those of a valid suite's reconciliations, in its order. */
  static Edition of(Node root, String file, List<String> names, Set<String> chosen) {
    Wordings suite = new Wordings(root);
    Map<String, Node> written = root.get("reconciliations").entries();
    Iterator<Node> nodes = written.values().iterator();
    Map<String, Wording> wordings = new LinkedHashMap<>();
    for (String name : names) {
      Node own = nodes.next();
      if (chosen.contains(name)) {
        wordings.put(name, suite.wordingOf(own));
      }
    }
    return new Edition(file, written.keySet().containsAll(names) ? names : null, wordings);
  }

  private Wording wordingOf(Node own) {
    Node one = Defaults.apply(known.mapping(root.get("defaults")), known.mapping(own), known);
    Stream<Node> whereabouts =
        sides(one, "connection")
            .flatMap(name -> root.get("connections").get(name.text()).entries().values().stream())
            .flatMap(block -> keys(block, WHEREABOUTS));
    // Without their keys, which a digest would give away.
    Stream<Node> accepted =
        one.get("accept").items().stream()
            .flatMap(entry -> keys(entry, List.of("columns", "reason", "expires")));
    return new Wording(
        digest(sides(one, "connection", "table", "query", "schema"), whereabouts),
        digest(
            sides(one, "query", "where", "as_of"),
            keys(one, List.of("window", "cutoff", "structure"))),
        digest(
            sides(one, "query", "columns", "exclude_columns"),
            keys(
                one,
                List.of(
                    "mode",
                    "column_mapping",
                    "key_column",
                    "key_columns",
                    "aggregate",
                    "partition_columns"))),
        digest(
            accepted,
            Stream.of(
                root.get("comparison"),
                one.get("comparison"),
                one.get("row_count"),
                one.get("structure"),
                one.get("aggregate").get("thresholds"))));
  }

  private static Stream<Node> sides(Node reconciliation, String... names) {
    return keys(reconciliation, List.of("source", "target"))
        .flatMap(side -> side.items().stream())
        .flatMap(side -> keys(side, List.of(names)));
  }

  private static Stream<Node> keys(Node node, List<String> names) {
    return names.stream().map(node::get);
  }

  private String digest(Stream<Node> some, Stream<Node> others) {
    StringBuilder text = new StringBuilder();
    Stream.concat(some, others).forEach(node -> write(node, text));
    return sha256Hex(text.toString()).substring(0, DIGITS);
  }

  /**
   * Comments, quotes, spaces and the order of keys are no edit. A variable's own default is one.
   */
  private void write(Node node, StringBuilder text) {
    text.append('(').append(StringUtils.deleteWhitespace(node.text()));
    for (Matcher used = VARIABLE.matcher(node.text()); used.find(); ) {
      text.append(variable(used.group(1).strip()));
    }
    new TreeMap<>(node.entries()).forEach((key, value) -> write(value, text.append(key)));
    if (node instanceof Node.Sequence list) {
      list.items().forEach(item -> write(item, text));
    }
    text.append(')');
  }

  private String variable(String name) {
    Node value = root.get("variables").get(name);
    // The empty text ends a cycle, which --var can keep the suite's check from meeting.
    if (value.present() && !Secret.isSuggestedBy(name) && variables.putIfAbsent(name, "") == null) {
      variables.put(name, digest(Stream.of(value), Stream.of()));
    }
    return variables.getOrDefault(name, "");
  }
}
