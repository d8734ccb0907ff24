package dev.tieout.report.html;

import dev.tieout.core.standing.Standing;
import dev.tieout.report.nights.Nights;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The differing rows of some tables, added up for each night. */
final class Trend {
  private static final int HEIGHT = 64;
  private static final int ROOM_FOR_LABEL = 14;

  /**
   * One night's bar.
   *
   * @param rows null where nothing ran
   * @param month named on the first night shown, and on each month's first
   */
  record Point(LocalDate night, String month, @Nullable Long rows, String label, int height) {
    public int top() {
      return HEIGHT - height;
    }

    public int labelAt() {
      return top() - 4;
    }
  }

  private Trend() {}

  static List<Point> of(List<Nights.Table> tables, LocalDate since, LocalDate until) {
    Map<LocalDate, Long> sums = new HashMap<>();
    for (Nights.Table table : tables) {
      for (Standing.Night night : table.nights()) {
        sums.merge(night.night(), Objects.requireNonNullElse(night.differences(), 0L), Long::sum);
      }
    }
    long most = sums.values().stream().reduce(1L, Math::max);
    return since
        .datesUntil(until.plusDays(1))
        .map(night -> point(night, night.equals(since), sums.get(night), most))
        .toList();
  }

  private static Point point(LocalDate night, boolean first, @Nullable Long rows, long most) {
    String month =
        first || night.getDayOfMonth() == 1
            ? night.getMonth().getDisplayName(TextStyle.SHORT, Locale.US)
            : "";
    if (rows == null) {
      return new Point(night, month, null, "", 0);
    }
    NumberFormat brief = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
    brief.setMaximumFractionDigits(rows.toString().length() % 3 == 1 ? 1 : 0);
    int height = (int) Math.ceil((double) (HEIGHT - ROOM_FOR_LABEL) * rows / most);
    return new Point(night, month, rows, brief.format(rows), height);
  }
}
