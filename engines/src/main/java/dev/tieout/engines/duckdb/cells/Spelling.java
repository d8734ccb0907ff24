package dev.tieout.engines.duckdb.cells;

import dev.tieout.core.failure.UnclearFile.Remedy;

/** One way in which a file may write its numbers, or its dates. */
interface Spelling {

  /** SQL for what a cell says in this spelling; NULL where it is empty, or not so spelt. */
  String value(CellColumn column);

  /** The setting that chooses this spelling. */
  Remedy remedy();

  default String misfits(CellColumn column) {
    return "CASE WHEN " + value(column) + " IS NULL THEN " + column.trimmed() + " IS NOT NULL END";
  }
}
