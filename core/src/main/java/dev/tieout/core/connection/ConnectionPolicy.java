package dev.tieout.core.connection;

/** What a service without credentials may know of a connection. */
public record ConnectionPolicy(
    int parallelism,
    boolean disabled,
    boolean allowSql,
    boolean allowValues,
    boolean inMemory,
    boolean file) {}
