package dev.tieout.core.verdict;

import java.util.List;

/**
 * Some of one task's findings, small enough for one message.
 *
 * @param number counts from 0 within one execution of the task
 * @param layer the parity layer that the findings belong to: {@code count}, {@code numeric} or
 *     {@code hash}
 * @param suspects the differing keys, where the suite asks to confirm them
 */
public record FindingPage(
    int number,
    String layer,
    List<RowFinding> rows,
    List<GroupFinding> groups,
    List<StructureFinding> structure,
    List<Suspect> suspects) {

  /** Whether the page holds anything for the ledger. */
  public boolean hasFindings() {
    return !rows.isEmpty() || !groups.isEmpty() || !structure.isEmpty();
  }
}
