package dev.tieout.report;

import dev.tieout.core.verdict.GroupFinding;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the measures of a group for people. */
public final class Measures {
  private static final Pattern ALIAS = Pattern.compile("_measure_([a-z]+)_(.+)", Pattern.DOTALL);
  private static final Pattern ZERO = Pattern.compile("-?0(\\.0*)?");

  private Measures() {}

  /** The aliases of the measures on which the sides disagree; all, if one side lacks the group. */
  public static List<String> differing(GroupFinding group) {
    if (group.source().isEmpty() || group.target().isEmpty()) {
      return List.copyOf((group.source().isEmpty() ? group.target() : group.source()).keySet());
    }
    return group.source().keySet().stream().filter(alias -> differs(group, alias)).toList();
  }

  /** {@code SUM(amount)} for {@code _measure_sum_amount}. */
  public static String name(String alias) {
    if (alias.equals("_measure_count_all")) {
      return "COUNT(*)";
    }
    Matcher parts = ALIAS.matcher(alias);
    return parts.matches()
        ? parts.group(1).toUpperCase(Locale.ROOT) + "(" + parts.group(2) + ")"
        : alias;
  }

  private static boolean differs(GroupFinding group, String alias) {
    String diff = group.diff().get(alias);
    return diff == null
        ? !Objects.equals(group.source().get(alias), group.target().get(alias))
        : !ZERO.matcher(diff).matches();
  }
}
