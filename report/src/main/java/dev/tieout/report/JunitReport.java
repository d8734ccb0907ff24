package dev.tieout.report;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * A run as JUnit XML, for CI servers: one test case for each reconciliation. A mismatch is always a
 * failure; {@code failOn} can make other verdicts one too.
 */
public record JunitReport(RunReport run, Set<Status> failOn) {
  private enum Outcome {
    SUCCESS,
    FAILURE,
    ERROR
  }

  public void write(Writer out) throws IOException {
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuites");
      xml.writeCharacters("\n");
      suite(xml);
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.flush();
      out.write('\n');
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private void suite(XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", Printable.line(run.suite()));
    xml.writeAttribute("id", Printable.line(run.runId()));
    xml.writeAttribute("tests", Integer.toString(run.reconciliations().size()));
    xml.writeAttribute("failures", count(Outcome.FAILURE));
    xml.writeAttribute("errors", count(Outcome.ERROR));
    xml.writeAttribute("timestamp", run.startedAt().toString());
    if (run.finishedAt() != null) {
      long millis = Duration.between(run.startedAt(), run.finishedAt()).toMillis();
      xml.writeAttribute("time", BigDecimal.valueOf(millis, 3).toPlainString());
    }
    for (ReconciliationReport report : run.reconciliations()) {
      xml.writeCharacters("\n");
      testCase(xml, report);
    }
    xml.writeCharacters("\n");
    xml.writeEndElement();
  }

  private void testCase(XMLStreamWriter xml, ReconciliationReport report)
      throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", Printable.line(run.suite()));
    xml.writeAttribute("name", Printable.line(report.reconciliation().name()));
    Outcome outcome = outcome(report.status());
    if (outcome == Outcome.SUCCESS) {
      xml.writeStartElement("system-out");
    } else {
      xml.writeStartElement(outcome == Outcome.FAILURE ? "failure" : "error");
      xml.writeAttribute("type", report.status().label());
      xml.writeAttribute("message", Printable.line(Headline.of(report)));
    }
    Page page = new Page(false);
    page.line(Phrase.of(report.status()), Phrase.plain(": " + Headline.of(report)));
    new Details(page, report, Depth.USUAL, List.of()).print();
    xml.writeCharacters(page.toString());
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private String count(Outcome outcome) {
    return Long.toString(
        run.reconciliations().stream().filter(each -> outcome(each.status()) == outcome).count());
  }

  private Outcome outcome(Status status) {
    return switch (status) {
      case PASSED, WITHIN_THRESHOLD -> failOn.contains(status) ? Outcome.FAILURE : Outcome.SUCCESS;
      case MISMATCHED -> Outcome.FAILURE;
      case FAILED, CANCELLED, RUNNING, SKIPPED -> Outcome.ERROR;
    };
  }
}
