package dev.tieout.report;

/** A command worth trying after a report, ready to paste into a shell. */
public record NextStep(String purpose, String command) {}
