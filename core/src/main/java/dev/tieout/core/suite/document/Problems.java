package dev.tieout.core.suite.document;

import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.document.Node.Mapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the errors and warnings of one check, so that the user hears of them all at once. */
public final class Problems {
  static final int MAX_ERRORS = 1000;
  private static final int MAX_QUOTED = 80;
  private static final String WHOLE_SUITE = "";

  private final List<Problem> errors;
  private final Set<Place> failed;
  private final Map<String, Set<Problem>> warningsBySubject;
  private final String subject;

  public Problems() {
    this(new ArrayList<>(), new HashSet<>(), new LinkedHashMap<>(), WHOLE_SUITE);
  }

  private Problems(
      List<Problem> errors,
      Set<Place> failed,
      Map<String, Set<Problem>> warningsBySubject,
      String subject) {
    this.errors = errors;
    this.failed = failed;
    this.warningsBySubject = warningsBySubject;
    this.subject = subject;
  }

  /** A view that shares the errors, and keeps apart the warnings on one reconciliation. */
  public Problems aboutReconciliation(String name) {
    return new Problems(errors, failed, warningsBySubject, "reconciliation " + name);
  }

  /** A view that shares the errors, and keeps apart the warnings on one connection. */
  public Problems aboutConnection(String name) {
    return new Problems(errors, failed, warningsBySubject, "connection " + name);
  }

  /** Records an error, unless it only follows from one at the same place or above it. */
  public void error(Place place, String message) {
    if (hasFailed(place)) {
      return;
    }
    if (errors.size() == MAX_ERRORS) {
      throw fatal(Place.of(place.file()), "the check stopped after 1,000 problems");
    }
    failed.add(place);
    errors.add(problem(place, message));
  }

  /** Marks a place whose trouble another error already explains. */
  public void explained(Place place) {
    failed.add(place);
  }

  public boolean hasFailed(Place place) {
    for (Place above = place; above != null; above = above.parent()) {
      if (failed.contains(above)) {
        return true;
      }
    }
    return false;
  }

  /** The refusal for an error after which the check cannot go on. */
  public SuiteRefusedException fatal(Place place, String message) {
    List<Problem> all = inFileOrder(errors);
    all.add(problem(place, message));
    return new SuiteRefusedException(all);
  }

  public void refuseIfAny() {
    if (!errors.isEmpty()) {
      throw new SuiteRefusedException(inFileOrder(errors));
    }
  }

  public void warn(Place place, String message) {
    warningsBySubject
        .computeIfAbsent(subject, unused -> new LinkedHashSet<>())
        .add(problem(place, message));
  }

  /** The warnings on this view's subject alone. */
  public Set<Problem> warnings() {
    return warningsBySubject.getOrDefault(subject, Set.of());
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
    return safe.length() < text.length() ? safe + "..." : safe.toString();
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
