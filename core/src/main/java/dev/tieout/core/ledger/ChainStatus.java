package dev.tieout.core.ledger;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a ledger without waiting for a verification.
 *
 * @param last null before the first verification has ended, and after one that could not finish
 * @param at when that one ended
 * @param unchecked the entries that it did not reach, or that came later
 */
public record ChainStatus(
    @Nullable Verification last, @Nullable Instant at, boolean verifying, long unchecked) {}
