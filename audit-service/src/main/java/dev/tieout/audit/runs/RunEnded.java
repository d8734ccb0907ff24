package dev.tieout.audit.runs;

import dev.tieout.audit.store.Lock;
import dev.tieout.core.messages.RunState;

/** Observed within the transaction that ends the run, while it holds {@link Lock#RECORD}. */
public record RunEnded(RunState run, boolean whole) {}
