package dev.tieout.core.suite.templates;

import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.document.Node.Sequence;
import dev.tieout.core.suite.document.Place;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Nearest;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code ${NAME}} and {@code {{ name }}} in values that are already parsed, in one pass:
 * what an environment variable holds is never read as YAML or as a template.
 */
public final class Substitution {
  private static final String WINDOW_START = "window_start";
  private static final String OPENING = "\"{{\"";
  private static final int MAX_VARIABLE_DEPTH = 32;

  // The first letter keeps SQL such as '{{1,2}}' and $${"a": 1}$$ out of it.
  private static final Pattern ENVIRONMENT_START = Pattern.compile("\\$\\{(?=[A-Za-z_])");
  private static final Pattern TEMPLATE =
      Pattern.compile("\\{\\{[\\s\\h]*+(?<expression>\"\\{\\{\"|[\\p{L}_.][^{}]{0,200}+)\\s*+}}");
  // A comma after the brace would make it an SQL array.
  private static final Pattern HALF_CLOSED =
      Pattern.compile("\\{\\{\\h*+[\\p{L}_][^{},]{0,200}+}(?!\\h*+[},])");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?<escaped>\\$)?"
              + ENVIRONMENT_START.pattern()
              + "(?:(?<name>\\w++)(?::-(?<fallback>(?:\\{\\{[^{}]*+}}|(?!\\$\\{)[^}])*+))?})?|"
              + TEMPLATE.pattern());

  /** Keys whose text has braces of its own, as Mermaid has: an unknown template stays there. */
  private static final Set<String> FREE_TEXT = Set.of("title", "description", "setup", "teardown");

  private enum Templates {
    REQUIRED,
    WHERE_KNOWN,
    /** Those for times stay, to be filled in when a run says what time it is. */
    BUT_TIMES,
    NONE
  }

  /**
   * What placeholders read.
   *
   * @param environment null where the suite may not read environment variables
   */
  public record Sources(
      @Nullable Map<String, String> environment, Map<String, Node> variables, Instant now) {}

  private final Sources sources;
  private final Problems problems;
  private final Budget budget;
  private final @Nullable Instant windowStart;
  private final Set<String> used;
  private final Map<String, String> resolved = new HashMap<>();
  private final Set<String> resolving = new HashSet<>();
  private boolean windowUsed;

  public Substitution(Sources sources, Problems problems, Budget budget) {
    this(sources, problems, budget, null, new HashSet<>());
  }

  private Substitution(
      Sources sources,
      Problems problems,
      Budget budget,
      @Nullable Instant windowStart,
      Set<String> used) {
    this.sources = sources;
    this.problems = problems;
    this.budget = budget;
    this.windowStart = windowStart;
    this.used = used;
  }

  /** The same sources for one part of the suite, which has its own warnings and window. */
  public Substitution within(Problems part, @Nullable Instant partWindowStart) {
    return new Substitution(sources, part, budget, partWindowStart, used);
  }

  /** Text that substitution turns back into the given text. */
  public static String escape(String text) {
    if (!text.contains("{")) {
      return text;
    }
    String safe = TEMPLATE.matcher(text).replaceAll(found -> quoteOpening(found.group()));
    return ENVIRONMENT_START.matcher(safe).replaceAll("\\$\\${");
  }

  private static String quoteOpening(String template) {
    return Matcher.quoteReplacement(template.replace("{{", "{{ " + OPENING + " }}"));
  }

  public Node apply(Node node) {
    return apply(node, Templates.REQUIRED);
  }

  /** For the path of a connection, which serves many runs. */
  public Node applyButTimes(Node node) {
    return apply(node, Templates.BUT_TIMES);
  }

  /** Fills in the templates that {@link #applyButTimes} left. */
  public static String fillTimes(String text, Instant now) {
    return TEMPLATE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    TimeTemplates.evaluate(found.group(1).strip(), now).orElse(found.group())));
  }

  /** For connections, where braces may be part of a password. */
  public Node applyEnvironment(Node node) {
    return apply(node, Templates.NONE);
  }

  public boolean hasUsed(String variable) {
    return used.contains(variable);
  }

  public boolean hasUsedWindow() {
    return windowUsed;
  }

  private Node apply(Node node, Templates templates) {
    if (!node.contains("{")) {
      // Not copied, so what aliases and defaults share stays shared.
      return node;
    }
    if (node instanceof Scalar scalar) {
      String text = expand(scalar.text(), scalar.place(), templates);
      return text.equals(scalar.text()) ? scalar : scalar.withText(text);
    }
    if (node instanceof Sequence) {
      return new Sequence(
          node.place(), node.items().stream().map(item -> apply(item, templates)).toList());
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    node.entries()
        .forEach(
            (key, value) -> {
              boolean free = templates == Templates.REQUIRED && FREE_TEXT.contains(key);
              Node applied = apply(value, free ? Templates.WHERE_KNOWN : templates);
              if (entries.put(expand(key, value.place(), templates), applied) != null) {
                problems.error(value.place(), "duplicate key, once its variables are filled in");
              }
            });
    return new Mapping(node.place(), entries);
  }

  private String expand(String text, Place place, Templates templates) {
    if (!text.contains("{")) {
      return text;
    }
    if ((templates == Templates.REQUIRED || templates == Templates.BUT_TIMES)
        && HALF_CLOSED.matcher(text).find()) {
      problems.error(place, "a template that opens with {{ must close with }}");
    }
    StringBuilder expanded = new StringBuilder();
    Matcher found = PLACEHOLDER.matcher(text);
    while (found.find()) {
      String value = replacement(found, place, templates);
      budget.fillIn(value.length() + 1L, place);
      found.appendReplacement(expanded, "");
      expanded.append(value);
    }
    return found.appendTail(expanded).toString();
  }

  private String replacement(Matcher found, Place place, Templates templates) {
    String whole = found.group();
    String expression = found.group("expression");
    if (expression == null) {
      return found.group("escaped") == null
          ? environment(found.group("name"), found.group("fallback"), place, templates)
          : "$" + expand(whole.substring(2), place, templates);
    }
    if (templates == Templates.NONE
        || (templates == Templates.BUT_TIMES
            && !sources.variables().containsKey(expression.strip())
            && TimeTemplates.evaluate(expression.strip(), sources.now()).isPresent())) {
      return whole;
    }
    String value = template(expression.strip(), place);
    if (value == null && templates != Templates.WHERE_KNOWN && !problems.hasFailed(place)) {
      problems.error(place, unknown(expression.strip()));
    }
    return value == null ? whole : value;
  }

  private String environment(
      @Nullable String name, @Nullable String fallback, Place place, Templates templates) {
    Map<String, String> environment = sources.environment();
    if (environment == null) {
      problems.error(place, "a suite sent to the API may not read the environment with ${...}");
      return "";
    }
    if (name == null) {
      problems.error(place, "write ${NAME} or ${NAME:-fallback}, or $${ for the characters ${");
      return "";
    }
    String value = environment.getOrDefault(name, "");
    if (value.isEmpty() && fallback != null) {
      return expand(fallback, place, templates);
    }
    if (!environment.containsKey(name)) {
      String unset = "the environment variable " + Problems.quote(name) + " is not set";
      if (templates == Templates.NONE || templates == Templates.BUT_TIMES) {
        problems.warn(place, unset + "; read as empty");
      } else {
        // As empty text it would make a filter that no row meets, and nothing equals nothing.
        problems.error(place, unset + "; set it, or write ${" + name + ":-FALLBACK}");
      }
    }
    return value;
  }

  private @Nullable String template(String expression, Place place) {
    Node variable = sources.variables().get(expression);
    if (variable != null) {
      return variable(expression, variable, place);
    }
    if (expression.equals(OPENING)) {
      return "{{";
    }
    if (expression.equals(WINDOW_START) && windowStart != null) {
      windowUsed = true;
      return TimeTemplates.timestamp(windowStart);
    }
    return TimeTemplates.evaluate(expression, sources.now()).orElse(null);
  }

  private @Nullable String variable(String name, Node variable, Place place) {
    used.add(name);
    if (variable instanceof Scalar scalar && scalar.isNull()) {
      return null;
    }
    String value = resolved.get(name);
    if (value != null) {
      return value;
    }
    if (resolving.size() == MAX_VARIABLE_DEPTH) {
      throw problems.fatal(place, "variables are nested deeper than the limit of 32");
    }
    if (!resolving.add(name)) {
      problems.error(place, "the variable " + Problems.quote(name) + " is defined by itself");
      return name;
    }
    budget.spend(variable.weight(), place);
    value = expand(variable.text(), variable.place(), Templates.REQUIRED);
    resolving.remove(name);
    resolved.put(name, value);
    return value;
  }

  private String unknown(String expression) {
    String quoted = Problems.quote(expression);
    if (sources.variables().containsKey(expression)) {
      return "the variable " + quoted + " has no value; give it one with --var";
    }
    if (expression.equals(WINDOW_START)) {
      return "{{ window_start }} needs the reconciliation's window.lookback";
    }
    if (!expression.matches("[\\p{L}\\w-]+")) {
      return quoted
          + " is no template; write a variable's name, now, today, yesterday or the like of"
          + " \"today - 7d\", or {{ \"{{\" }} for the characters {{";
    }
    String hint = Nearest.hint(expression, sources.variables().keySet());
    return "unknown variable "
        + quoted
        + (hint.isEmpty() ? "; set it under variables, or with --var" : hint);
  }
}
