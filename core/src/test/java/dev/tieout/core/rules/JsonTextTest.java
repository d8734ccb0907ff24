package dev.tieout.core.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { "b": [2, 1], "a": {"y": " ", "x": null} }|{"a":{"x":null,"y":" "},"b":[2,1]}
          [1.50, 1e2, -0.0, 12345678901234567890.1]|[1.5,100,0,12345678901234567890.1]
          ["\\u00e9\\/", "\\"", true]|["é/","\\"",true]
          1e999999999|1E+999999999
          """)
  void givesEqualDocumentsOneText(String document, String text) {
    assertThat(JsonText.canonical(document)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[1, ",
        "{\"a\": ",
        "[1] [2]",
        "{\"a\": 1, \"a\": 2}",
        "[ \"\\ud800\"]",
        "NaN"
      })
  void leavesWhatIsNotOneClearDocumentAsItIs(String text) {
    assertThat(JsonText.canonical(text)).isEqualTo(text);
  }

  @Test
  void leavesADocumentNestedTooDeepAsItIs() {
    String deep = "[ ".repeat(100_000) + "]".repeat(100_000);

    assertThat(JsonText.canonical(deep)).isEqualTo(deep);
  }
}
