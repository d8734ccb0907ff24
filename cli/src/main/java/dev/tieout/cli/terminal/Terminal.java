package dev.tieout.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.report.Printable;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;

/**
 * What a command sees of the process around it.
 *
 * @param out for results; unlike {@code System.out}, it throws when the disk is full
 * @param err for everything else
 * @param program how the user calls tieout
 */
public record Terminal(
    Writer out,
    PrintWriter err,
    boolean outIsTerminal,
    boolean errIsTerminal,
    Map<String, String> environment,
    String program) {

  /** Java cannot tell which stream is a terminal, so the launcher says. */
  public static Terminal system() {
    return new Terminal(
        writer(FileDescriptor.out),
        new PrintWriter(writer(FileDescriptor.err), true),
        Boolean.getBoolean("tieout.stdout.terminal"),
        Boolean.getBoolean("tieout.stderr.terminal"),
        System.getenv(),
        System.getProperty("tieout.command", "tieout"));
  }

  public boolean colour() {
    return outIsTerminal && !isDumb() && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  boolean showsProgress() {
    return errIsTerminal && !isDumb();
  }

  /** Prints a result that may hold users' text. */
  public void print(String lines) throws IOException {
    out.append(Printable.lines(lines)).append('\n').flush();
  }

  public void warn(String message) {
    err.println(Printable.lines("warning: " + message));
  }

  public void error(String message) {
    err.println(Printable.lines("tieout: " + message));
  }

  @Override
  public String toString() {
    // The environment holds passwords.
    return "Terminal";
  }

  private boolean isDumb() {
    return "dumb".equals(environment.get("TERM"));
  }

  private static Writer writer(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }
}
