package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.first;
import static dev.tieout.core.suite.reading.Suites.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Acceptance;
import dev.tieout.core.suite.Confirm;
import dev.tieout.core.suite.KeyValue;
import dev.tieout.core.suite.Reconciliation;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfirmAndAcceptTest {
  private static final String KEY = "key_columns: [id], ";

  @Test
  void confirmComesFromTheDefaultsAndCanBeTurnedOff() {
    String defaults = "defaults: {confirm: {after: 5s}}\n";
    assertThat(first(with(KEY + "confirm: {}")).confirm())
        .isEqualTo(new Confirm(Duration.ofSeconds(30), 2));
    assertThat(first(defaults + with(KEY + "confirm: {attempts: 3}")).confirm())
        .isEqualTo(new Confirm(Duration.ofSeconds(5), 3));
    assertThat(first(defaults + with(KEY + "confirm: {attempts: 0}")).confirm()).isNull();
  }

  @Test
  void anEntrySurvivesPrintingAndJson(@TempDir Path folder) {
    Path file =
        Suites.write(
            folder.resolve("suite.yaml"),
            with(
                "accept: [{key: {a: 007, b: null, c: 'null', d: '', e: ' '}, reason: r,"
                    + " expires: 2027-01-31}]"));
    Reconciliation read =
        SuiteReader.read(file, SuiteOptions.sealed(Path.of(""), Instant.now()))
            .reconciliations()
            .get(0);
    Acceptance entry = read.accept().get(0);

    assertThat(entry.key().values())
        .extracting(KeyValue::text)
        .containsExactly("007", null, "null", "", " ");
    assertThat(entry.expiredOn(LocalDate.of(2027, 1, 31))).isFalse();
    assertThat(entry.expiredOn(LocalDate.of(2027, 2, 1))).isTrue();
    assertThat(
            first(SuiteReader.normalise(file, SuiteOptions.sealed(Path.of(""), Instant.now())))
                .accept())
        .isEqualTo(read.accept());
    assertThat(Json.read(Json.write(read), Reconciliation.class)).isEqualTo(read);
  }

  @Test
  void aVariableInPlaceOfTheEntriesIsRefused() {
    assertThat(Suites.refusals(with(KEY + "accept: '${KNOWN:-1,2}'")))
        .singleElement()
        .asString()
        .contains("accept: must be a mapping");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          accept: [{key: {id: 1}}]                                 | reason: is required
          accept: [{reason: r}]                                    | key: is required
          accept: [{key: {di: 1}, reason: r}]                      | exactly the key: id
          accept: [{key: 1, reason: r}]                            | key:
          accept: [{key: {id: 1}, reason: r, expires: 31/01/2027}] | year first
          confirm: {after: 30}                                     | a duration such as
          confirm: {after: 2d}                                     | at most 1d
          confirm: {attempts: 11}                                  | from 0 to 10
          """)
  void aMistakeIsRefused(String keys, String message) {
    assertThat(Suites.refusals(with(KEY + keys))).singleElement().asString().contains(message);
  }
}
