package dev.tieout.core.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Entries that match a query, newest first, and the cursor of the older ones if there are any. */
public record EntryPage(List<EntrySummary> entries, @Nullable String next) {}
