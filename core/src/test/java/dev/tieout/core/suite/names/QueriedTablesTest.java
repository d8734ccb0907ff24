package dev.tieout.core.suite.names;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueriedTablesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT o.id FROM orders o                                              | orders
      select * from a, s.b x, "C d" join `e` on 1 = 1, [f] where g in (1, 2) | a;s.b;"C d";`e`;[f]
      SELECT (SELECT max(x) FROM a), y FROM (SELECT * FROM b) t, c           | a;b;c
      SELECT * FROM (a LEFT JOIN b USING (id, x)) JOIN LATERAL f(1) ON true  | a;b
      WITH r(n, m) AS (SELECT 1, 2 FROM a), s AS (FROM b) SELECT * FROM r, s | a;b
      SELECT extract(year FROM d), x IS DISTINCT FROM y FROM a ORDER BY d, x | a
      SELECT 'from b', 'it''s from c' /* from d */ FROM ONLY a -- from e     | a
      SELECT * FROM a UNION ALL SELECT x, y FROM db.s.b GROUP BY x, y        | a;db.s.b
      SELECT * FROM (VALUES (1), (2)) v(x), generate_series(1, 9), a         | a
      SELECT * FROM s . a                                                    | s.a
      TABLE a                                                                | a
      """)
  void findsWhatAQueryReads(String query, String tables) {
    assertThat(QueriedTables.in(query)).containsExactly(tables.split(";"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", ")", "'", "\"", "[", "/*", "$$", "from ", "a.", ") as ("})
  void takesAnyText(String repeated) {
    assertThat(QueriedTables.in("SELECT 1 FROM a WHERE " + repeated.repeat(100_000))).contains("a");
  }
}
