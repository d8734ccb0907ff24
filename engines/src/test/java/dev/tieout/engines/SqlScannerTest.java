package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.engines.query.SqlScanner;
import dev.tieout.engines.spi.Syntax;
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
          postgresql|SELECT 'a;''b', "c;""d"
          postgresql|SELECT 'ends in a backslash\\'
          postgresql|SELECT E'a\\';b'
          postgresql|SELECT date'a\\'
          postgresql|SELECT $$;$$, $x$ $$; $x$
          postgresql|SELECT a$b$, $1
          postgresql|SELECT /* ; /* ; */ ; */ 1
          postgresql|SELECT 5 # 3
          mysql|SELECT 'a\\';b', "c\\";d"
          mysql|SELECT `a;``b\\`
          mysql|SELECT 5--3
          mysql|SELECT /* /* ; */ 1
          mysql|/*!40101 SET NAMES utf8 */
          snowflake|SELECT 'a\\';b', "c\\", $$;$$, /* /* */ 1
          sqlserver|SELECT [a']];(b], 'c\\'
          oracle|SELECT q'[it's;]', NQ'!;'!', seq'a'
          redshift|SELECT 'a\\';b'
          bigquery|SELECT '''it's;''', `a\\`;`
          clickhouse|SELECT "a\\";", `b\\`;`
          """)
  void aStatementEndsAtItsOwnSemicolon(String scheme, String statement) {
    Syntax syntax = Blocks.dialect(scheme);
    assertThat(SqlScanner.statements(statement + "; SELECT 2", syntax))
        .containsExactly(statement, "SELECT 2");
    assertThat(SqlScanner.fragment(statement + ";", syntax, "the query")).isEqualTo(statement);
  }

  @Test
  void dropsWhatStandsBetweenStatements() {
    String script = "\uFEFF-- it's first\r\nSELECT 1;;\r\n/* ( */ SELECT -- ;\n 2 -- last";

    assertThat(SqlScanner.statements(script, Blocks.dialect("postgresql")))
        .containsExactly("SELECT 1", "SELECT -- ;\n 2");
    assertThat(SqlScanner.statements("# it's all;\n", Blocks.dialect("mysql"))).isEmpty();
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
    assertThatThrownBy(() -> SqlScanner.fragment(text, Blocks.dialect("postgresql"), "the where"))
        .hasMessageStartingWith("the where ")
        .hasMessageEndingWith(message);
  }
}
