package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Node.Sequence;
import dev.tieout.core.suite.document.Problems;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Lays a reconciliation over the suite's {@code defaults}, block by block and key by key. */
final class Defaults {
  private static final String[] WATERMARK_KEYS = {
    "column", "source_column", "target_column", "source", "target"
  };
  private static final List<String> TABLE_KEYS = List.of("where", "columns", "exclude_columns");

  private Defaults() {}

  static Mapping apply(Mapping defaults, Mapping own, Problems problems) {
    if (defaults.entries().isEmpty()) {
      return own;
    }
    boolean ownKey = own.get("key_column").present() || own.get("key_columns").present();
    Mapping base = ownKey ? defaults.without("key_column", "key_columns") : defaults;
    if (base.get("cutoff") instanceof Mapping cutoff
        && Stream.of(WATERMARK_KEYS).anyMatch(key -> own.get("cutoff").get(key).present())) {
      base = base.with("cutoff", cutoff.without(WATERMARK_KEYS));
    }
    Mapping merged = merge(base, own);
    for (String side : List.of("source", "target")) {
      if (base.get(side).present()) {
        merged = merged.with(side, side(base.get(side), own.get(side), problems));
      }
    }
    return merged;
  }

  static Mapping merge(Mapping defaults, Mapping own) {
    Map<String, Node> entries = new LinkedHashMap<>(defaults.entries());
    own.entries()
        .forEach((key, value) -> entries.merge(key, value, (base, over) -> pick(key, base, over)));
    return new Mapping(own.place(), entries);
  }

  /** Defaults reach each part of a list. A default list holds until a side names a connection. */
  private static Node side(Node defaults, Node own, Problems problems) {
    BinaryOperator<Node> over =
        (base, part) -> dataset(problems.mapping(base), problems.mapping(part), problems);
    if (defaults instanceof Sequence) {
      return own instanceof Sequence || own.get("connection").present()
          ? own
          : new Sequence(
              defaults.place(),
              defaults.items().stream().map(part -> over.apply(part, own)).toList());
    }
    return own instanceof Sequence
        ? new Sequence(
            own.place(), own.items().stream().map(part -> over.apply(defaults, part)).toList())
        : over.apply(defaults, own);
  }

  private static Node pick(String key, Node base, Node own) {
    // A threshold is taken whole: either limit lets a difference pass, so an inherited one would
    // loosen the reconciliation's own.
    if (base instanceof Mapping wider && own instanceof Mapping over && !key.equals("thresholds")) {
      return merge(wider, over);
    }
    return own.present() ? own : base;
  }

  private static Mapping dataset(Mapping defaults, Mapping own, Problems problems) {
    if (own.get("query").present()) {
      for (String key : TABLE_KEYS) {
        if (defaults.get(key).present()) {
          problems.warn(own.get("query").place(), "the default " + key + " applies only to tables");
        }
      }
      return merge(defaults.without(key -> key.equals("table") || TABLE_KEYS.contains(key)), own);
    }
    Mapping base = own.get("table").present() ? defaults.without("query") : defaults;
    if (!own.get("columns").items().isEmpty()) {
      base = base.without("exclude_columns");
    } else if (!own.get("exclude_columns").items().isEmpty()) {
      base = base.without("columns");
    }
    Mapping merged = merge(base, own);
    if (!base.get("where").text().isBlank()
        && own.get("where") instanceof Scalar where
        && where.present()) {
      String both = enclose(base.get("where").text()) + " AND " + enclose(where.text());
      merged = merged.with("where", where.withText(both));
    }
    Node excluded = own.get("exclude_columns");
    if (excluded.present()) {
      List<Node> both = new ArrayList<>(base.get("exclude_columns").items());
      both.addAll(excluded.items());
      merged = merged.with("exclude_columns", new Sequence(excluded.place(), both));
    }
    return merged;
  }

  /** A comment at the end of a condition must not swallow the parenthesis. */
  private static String enclose(String condition) {
    boolean mayEndInComment = Stream.of("--", "#", "//").anyMatch(condition::contains);
    return "(" + condition.strip() + (mayEndInComment ? "\n)" : ")");
  }
}
