package dev.tieout.report.html;

import dev.tieout.core.verdict.RunReport;
import dev.tieout.report.Brief;
import dev.tieout.report.Words;
import dev.tieout.report.nights.SignOff;
import java.io.IOException;
import java.io.Writer;

/** HTML files that need nothing beside them. Each is written a table at a time, to save memory. */
public final class Documents {
  private static final String CLOSING = "</main>\n</body>\n</html>\n";

  private Documents() {}

  /** With {@code everything}, no row that the report holds is left out for brevity. */
  public static void write(RunReport run, boolean everything, Writer out) throws IOException {
    RunDocument view = new RunDocument(run, Brief.worstFirst(run));
    out.write(Templates.opening(run.suite() + ": " + Words.of(run.status())));
    out.write(Templates.of("run-document", view).render());
    for (Brief line : view.lines()) {
      ReconciliationView evidence =
          new ReconciliationView(run.reconciliations().get(line.position()), everything);
      out.write(Templates.of("run-section", evidence).data("position", line.position()).render());
    }
    out.write(CLOSING);
  }

  /** {@code ledgerFlag} makes a command read the same ledger, and is empty for the default one. */
  public static void write(SignOff signOff, String ledgerFlag, Writer out) throws IOException {
    SignOffDocument view = new SignOffDocument(signOff, ledgerFlag);
    out.write(Templates.opening(signOff.title() + ": sign-off report"));
    out.write(Templates.of("sign-off", view).render());
    for (SignOffDocument.Section section : view.sections()) {
      out.write(Templates.of("sign-off-table", section).render());
    }
    out.write(CLOSING);
  }
}
