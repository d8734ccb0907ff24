package dev.tieout.core.repair;

/**
 * What a repair was asked for.
 *
 * @param deletes whether rows that only the target has are removed
 * @param applies whether it will be run, and not only printed
 * @param undoes whether the script that takes it back is wanted
 */
public record RepairOptions(boolean deletes, boolean applies, boolean undoes) {}
