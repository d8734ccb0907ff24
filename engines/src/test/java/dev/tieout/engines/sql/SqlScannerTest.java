package dev.tieout.engines.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.engines.sql.SqlScanner.Syntax;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlScannerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          STANDARD|SELECT 'a;''b', "c;""d"
          STANDARD|SELECT 'ends in a backslash\\'
          STANDARD|SELECT E'a\\';b'
          STANDARD|SELECT date'a\\'
          STANDARD|SELECT $$;$$, $x$ $$; $x$
          STANDARD|SELECT a$b$, $1
          STANDARD|SELECT /* ; /* ; */ ; */ 1
          STANDARD|SELECT 5 # 3
          MYSQL|SELECT 'a\\';b', "c\\";d"
          MYSQL|SELECT `a;``b\\`
          MYSQL|SELECT 5--3
          MYSQL|SELECT /* /* ; */ 1
          MYSQL|/*!40101 SET NAMES utf8 */
          SNOWFLAKE|SELECT 'a\\';b', "c\\", $$;$$, /* /* */ 1
          TRANSACT|SELECT [a']];(b], 'c\\'
          ORACLE|SELECT q'[it's;]', NQ'!;'!', seq'a'
          REDSHIFT|SELECT 'a\\';b'
          BIGQUERY|SELECT '''it's;''', `a\\`;`
          CLICKHOUSE|SELECT "a\\";", `b\\`;`
          """)
  void aStatementEndsAtItsOwnSemicolon(Syntax syntax, String statement) {
    assertThat(SqlScanner.statements(statement + "; SELECT 2", syntax))
        .containsExactly(statement, "SELECT 2");
    assertThat(SqlScanner.fragment(statement + ";", syntax, "the query")).isEqualTo(statement);
  }

  @Test
  void dropsWhatStandsBetweenStatements() {
    String script = "\uFEFF-- it's first\r\nSELECT 1;;\r\n/* ( */ SELECT -- ;\n 2 -- last";

    assertThat(SqlScanner.statements(script, Syntax.STANDARD))
        .containsExactly("SELECT 1", "SELECT -- ;\n 2");
    assertThat(SqlScanner.statements("# it's all;\n", Syntax.MYSQL)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          a = 1; b = 2|must be one statement, but holds 2
          -- nothing|must be one statement, but holds 0
          a = 1) OR (b = 2|does not pair up
          (a = 1|does not pair up
          a = 'b|does not pair up
          a = $$b|does not pair up
          a = 1 /* b|does not pair up
          """)
  void refusesAFragmentThatCouldNotStandInParentheses(String text, String message) {
    assertThatThrownBy(() -> SqlScanner.fragment(text, Syntax.STANDARD, "the where"))
        .hasMessageStartingWith("the where ")
        .hasMessageEndingWith(message);
  }
}
