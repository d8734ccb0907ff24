package dev.tieout.core.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Verdicts that match a query, newest first, and the cursor of the older ones if there are any.
 *
 * @param repairs those that match too, and are no older than the page
 */
public record EntryPage(
    List<EntrySummary> entries,
    @Nullable String next,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<RepairEntry.Line> repairs) {}
