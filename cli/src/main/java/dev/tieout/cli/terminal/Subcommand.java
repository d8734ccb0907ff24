package dev.tieout.cli.terminal;

/** A command's flags, and what it does once they are parsed. */
public interface Subcommand {
  /** Returns the exit code. */
  int run(Terminal terminal) throws Exception;
}
