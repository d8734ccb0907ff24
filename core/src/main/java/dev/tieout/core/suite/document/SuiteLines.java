package dev.tieout.core.suite.document;

import java.util.List;

/** Where the parts of a valid suite are written. */
public final class SuiteLines {
  private final Node root;
  private final List<Node> reconciliations;

  public SuiteLines(byte[] text) {
    Problems problems = new Problems();
    root = new YamlFile("suite", text).parse(problems, new Budget(problems));
    reconciliations = List.copyOf(root.get("reconciliations").entries().values());
  }

  public int ofName() {
    return root.get("name").place().line();
  }

  /** A dotted key of a reconciliation: its own, else the default, else the nearest above it. */
  public int of(int position, String field) {
    Node own = reconciliations.get(position);
    Node inherited = root.get("defaults");
    int line = own.place().line();
    for (String key : field.split("\\.", -1)) {
      own = child(own, key);
      inherited = child(inherited, key);
      line =
          own.present()
              ? own.place().line()
              : inherited.present() ? inherited.place().line() : line;
    }
    return line;
  }

  /** A list of columns may be written in the singular. */
  private static Node child(Node parent, String key) {
    return parent.get(key).present() ? parent.get(key) : parent.get(key.replaceFirst("s$", ""));
  }
}
