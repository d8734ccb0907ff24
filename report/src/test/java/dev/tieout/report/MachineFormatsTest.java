package dev.tieout.report;

import static dev.tieout.report.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class MachineFormatsTest {
  private static final String AWKWARD = "</failure>&\"\u0000\u001b\u007f\u009b\uffff é 😀";

  private final RunReport run =
      Samples.run(
          List.of(
              Samples.holding(AWKWARD),
              report("good", "{}"),
              report("near", "{\"status\": \"within_threshold\"}"),
              report("stopped", "{\"status\": \"cancelled\"}"),
              report("broken", "{\"status\": \"failed\", \"error\": \"no <table>\"}")));

  @Test
  void jsonKeepsEveryCharacterAndPrintsNoControl() throws Exception {
    StringWriter out = new StringWriter();
    JsonDocument.write(run, out);
    assertThat(Json.read(out.toString(), RunReport.class)).isEqualTo(run);
    assertThat(out.toString()).contains("é").doesNotContain("\u001b", "\u007f", "\u009b");
  }

  @Test
  void junitIsWellFormedWhateverTheData() throws Exception {
    Element suite = junit(Set.of());
    assertThat(List.of("tests", "failures", "errors").stream().map(suite::getAttribute))
        .containsExactly("5", "1", "2");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("1 row differs", "</failure>&");
  }

  @Test
  void junitFailsOnTheStatusesThatTheUserNames() throws Exception {
    assertThat(junit(Set.of(Status.WITHIN_THRESHOLD)).getAttribute("failures")).isEqualTo("2");
  }

  private Element junit(Set<Status> failOn) throws Exception {
    StringWriter out = new StringWriter();
    new JunitReport(run, failOn).write(out);
    return (Element)
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(out.toString())))
            .getElementsByTagName("testsuite")
            .item(0);
  }
}
