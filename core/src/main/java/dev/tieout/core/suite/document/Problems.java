package dev.tieout.core.suite.document;

import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.document.Node.Mapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the errors and warnings of one check, so that the user hears of them all at once. */
public final class Problems {
  static final char NO_BREAK_SPACE = '\u00A0';
  private static final int MAX_ERRORS = 1000;
  private static final int MAX_WARNINGS = 100_000;
  private static final int MAX_QUOTED = 80;
  private static final String WHOLE_SUITE = "";

  /** What all views of one check share. */
  private static final class Found {
    final List<Problem> errors = new ArrayList<>();
    final Set<Place> failed = new HashSet<>();
    final Map<String, Set<Problem>> warningsBySubject = new HashMap<>();
    int warningCount;
  }

  private final Found found;
  private final String subject;

  public Problems() {
    this(new Found(), WHOLE_SUITE);
  }

  private Problems(Found found, String subject) {
    this.found = found;
    this.subject = subject;
  }

  /** A view that shares the errors, and keeps apart the warnings on one reconciliation. */
  public Problems aboutReconciliation(String name) {
    return new Problems(found, "reconciliation " + name);
  }

  /** A view that shares the errors, and keeps apart the warnings on one connection. */
  public Problems aboutConnection(String name) {
    return new Problems(found, "connection " + name);
  }

  /** Records an error, unless it only follows from one at the same place or above it. */
  public void error(Place place, String message) {
    if (hasFailed(place)) {
      return;
    }
    if (found.errors.size() == MAX_ERRORS) {
      throw fatal(Place.of(place.file()), "the check stopped after 1,000 problems");
    }
    found.failed.add(place);
    found.errors.add(problem(place, message));
  }

  /** Marks a place whose trouble another error already explains. */
  public void explained(Place place) {
    found.failed.add(place);
  }

  public boolean hasFailed(Place place) {
    for (Place above = place; above != null; above = above.parent()) {
      if (found.failed.contains(above)) {
        return true;
      }
    }
    return false;
  }

  /** The refusal for an error after which the check cannot go on. */
  public SuiteRefusedException fatal(Place place, String message) {
    List<Problem> all = inFileOrder(found.errors);
    all.add(problem(place, message));
    return new SuiteRefusedException(all);
  }

  public void refuseIfAny() {
    if (!found.errors.isEmpty()) {
      throw new SuiteRefusedException(inFileOrder(found.errors));
    }
  }

  public void warn(Place place, String message) {
    if (++found.warningCount > MAX_WARNINGS) {
      throw fatal(place, message + "; the check stopped after 100,000 warnings");
    }
    found
        .warningsBySubject
        .computeIfAbsent(subject, unused -> new LinkedHashSet<>())
        .add(problem(place, message));
  }

  /** The warnings on this view's subject alone. */
  public Set<Problem> warnings() {
    return found.warningsBySubject.getOrDefault(subject, Set.of());
  }

  /** The node as a mapping. Anything else is an error, and reads as an empty one. */
  public Mapping mapping(Node node) {
    if (node instanceof Mapping mapping) {
      return mapping;
    }
    if (node.present()) {
      error(node.place(), "must be a mapping of keys to values");
    }
    return new Mapping(node.place(), Map.of());
  }

  /** The user's text, fit to stand in a message. */
  public static String quote(String text) {
    return '"' + shorten(text) + '"';
  }

  /** Short, and without the control characters that would act on a terminal. */
  static String shorten(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .limit(MAX_QUOTED)
        .forEach(point -> safe.appendCodePoint(Character.isISOControl(point) ? ' ' : point));
    String shown = safe.toString().replace(String.valueOf(NO_BREAK_SPACE), "<no-break space>");
    return safe.length() < text.length() ? shown + "..." : shown;
  }

  private static Problem problem(Place place, String message) {
    return new Problem(place.file(), place.line(), place.field(), message);
  }

  public static List<Problem> inFileOrder(Collection<Problem> problems) {
    List<Problem> sorted = new ArrayList<>(problems);
    sorted.sort(Comparator.comparing(Problem::file).thenComparingInt(Problem::line));
    return sorted;
  }
}
