package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One value in two unlike types. Each case has an equal value, and the nearest that is not. */
class CrossTypeTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String SCALARS =
      """
      MARIADB  | binary(16)    | x'00112233445566778899aabbccddeeff' | POSTGRES | uuid | '00112233-4455-6677-8899-aabbccddeeff' | '00112233-4455-6677-8899-aabbccddeefe'
      POSTGRES | uuid          | '00112233-4455-6677-8899-aabbccddeeff' | MARIADB | char(32) | '00112233445566778899AABBCCDDEEFF' | '00112233445566778899AABBCCDDEEF'
      DUCKDB   | uuid          | '00112233-4455-6677-8899-aabbccddeeff' | POSTGRES | bytea | decode('00112233445566778899aabbccddeeff', 'hex') | decode('00112233445566778899aabbccddee', 'hex')
      MARIADB  | char(1)       | 'Y'           | POSTGRES | boolean       | true        | false
      POSTGRES | boolean       | false         | DUCKDB   | text          | 'No'        | 'nope'
      POSTGRES | boolean       | true          | MARIADB  | tinyint       | 1           | 2
      MARIADB  | bit(8)        | b'101'        | POSTGRES | varbit        | B'00000101' | B'1010'
      POSTGRES | bit(4)        | B'1001'       | DUCKDB   | int           | 9           | 1001
      DUCKDB   | bit           | '0110'        | POSTGRES | bit(4)        | B'0110'     | B'0111'
      POSTGRES | money         | 1234.5        | MARIADB  | decimal(9, 2) | 1234.50     | 1234.51
      POSTGRES | money         | -0.01         | POSTGRES | money         | -0.01       | 0.01
      POSTGRES | interval      | '1 year 2 days 03:00:00.5' | DUCKDB | interval | '12 months 2 days 10800500 milliseconds' | '1 year 51 hours 500 milliseconds'
      POSTGRES | interval      | '1 mon'       | POSTGRES | interval      | '1 month'   | '30 days'
      MARIADB  | time          | '-30:00:01'   | POSTGRES | interval      | '-30:00:01' | '-1 day -06:00:01'
      POSTGRES | numeric(9, 2) | 7.5           | MARIADB  | varchar(9)    | '7.500'     | '7.501'
      MARIADB  | int           | 7             | DUCKDB   | text          | '7.0'       | 'seven'
      DUCKDB   | int           | NULL          | POSTGRES | text          | NULL        | '~'
      POSTGRES | timestamp     | '2024-05-01 10:00:00' | DUCKDB | text  | '2024-05-01T12:00:00+02:00' | '2024-05-01T10:00:00.001'
      DUCKDB   | date          | '2024-05-01'  | POSTGRES | text          | '2024-05-01' | '01/05/2024'
      POSTGRES | time          | '10:30:00'    | MARIADB  | varchar(20)   | '10:30'     | '10:30:01'
      """;

  private static final String NESTED =
      """
      POSTGRES | int[]         | '{1,NULL,3}'  | DUCKDB   | bigint[]      | [1, NULL, 3] | [1, 3, NULL]
      POSTGRES | text[]        | '{"a,b",NULL}' | MARIADB | json          | '["a,b", null]' | '["a,b", "null"]'
      POSTGRES | numeric[]     | '{1.50}'      | DUCKDB   | decimal(9, 3)[] | [1.5]     | [1.501]
      POSTGRES | timestamp[]   | '{2024-05-01 10:00}' | DUCKDB | timestamp[] | ['2024-05-01 10:00:00'] | ['2024-05-01 10:00:00.000001']
      POSTGRES | int[]         | '{}'          | DUCKDB   | int[]         | []          | NULL
      DUCKDB   | struct(a int, b text) | {a: 1, b: 'x'} | POSTGRES | jsonb | '{"b": "x", "a": 1}' | '{"b": "x", "a": "1"}'
      DUCKDB   | map(text, int) | MAP {'k': 1} | POSTGRES | jsonb         | '{"k": 1}'  | '{"k": 1, "l": null}'
      MARIADB  | set('b', 'a') | 'a,b'         | POSTGRES | text[]        | '{a,b}'     | '{a}'
      MARIADB  | set('b', 'a') | ''            | POSTGRES | text[]        | '{}'        | '{""}'
      """;

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = SCALARS + NESTED)
  void asAValue(
      Engine from,
      String type,
      String value,
      Engine to,
      String otherType,
      String equal,
      String other) {
    Rig rig =
        RIGS.of(from, to)
            .source("id int, v " + type, "1, " + value, "2, " + value, "3, NULL")
            .target("id int, v " + otherType, "1, " + equal, "2, " + other, "3, NULL");

    assertThat(Rig.rows(rig.everyWay("key_columns: [id]"))).containsExactly("MODIFIED 2 [v]");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = SCALARS + NESTED)
  void asAKey(
      Engine from,
      String type,
      String value,
      Engine to,
      String otherType,
      String equal,
      String other) {
    Rig rig =
        RIGS.of(from, to)
            .source("k " + type + ", n int", value + ", 1")
            .target("k " + otherType + ", n int", equal + ", 2", other + ", 1");

    assertThat(rig.everyWay("key_columns: [k]").rows().summary())
        .extracting(Summary::modified, Summary::missingInSource, Summary::missingInTarget)
        .containsExactly(1L, 1L, 0L);
  }

  @Test
  void aSourcesTextIsNotReadAsANumber() {
    Rig rig =
        RIGS.any()
            .source("id int, v text", "1, '007'", "2, '7'")
            .target("id int, v int", "1, 7", "2, 7");

    assertThat(Rig.rows(rig.everyWay("key_columns: [id]"))).containsExactly("MODIFIED 1 [v]");
  }
}
