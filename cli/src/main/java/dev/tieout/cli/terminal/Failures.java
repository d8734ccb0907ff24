package dev.tieout.cli.terminal;

import dev.tieout.cli.gateway.GatewayException;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.report.Printable;
import dev.tieout.report.Words;

/** Turns whatever ends a command early into a message and an exit code. */
public final class Failures {
  private Failures() {}

  public static int report(Throwable thrown, Terminal terminal) {
    if (thrown instanceof SuiteRefusedException refused) {
      terminal.err().println(Printable.lines("" + refused.getMessage()));
      terminal.error(Words.count(refused.problems().size(), "problem") + "; nothing ran");
      return ExitCode.REFUSED;
    }
    terminal.error(
        thrown instanceof CommandRefused ? "" + thrown.getMessage() : ErrorText.describe(thrown));
    boolean refused =
        thrown instanceof CommandRefused
            || (thrown instanceof GatewayException answer && answer.isRefusal());
    return refused ? ExitCode.REFUSED : ExitCode.FAILED;
  }
}
