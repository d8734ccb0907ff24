package dev.tieout.core.compare;

import dev.tieout.core.verdict.Summary;
import java.util.Map;

/**
 * What comparing some rows found.
 *
 * @param byColumn modified rows by differing column
 * @param duplicateKeys whether a differing row shares its key with another row of its side
 */
public record RowDifferences(Summary summary, Map<String, Long> byColumn, boolean duplicateKeys) {}
