package dev.tieout.core.access;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;

/** The compared databases, by connection name. */
public interface Databases {

  /** A view of where a dataset lies, that keeps its own account of usage. It holds nothing open. */
  Queries open(Reconciliation definition, Dataset dataset, Cancellation cancellation);
}
