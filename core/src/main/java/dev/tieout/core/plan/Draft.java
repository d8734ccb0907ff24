package dev.tieout.core.plan;

import dev.tieout.core.access.Usage;
import dev.tieout.core.side.Both;

/** What a kind of check has planned. It lacks only what the planning cost. */
interface Draft {
  Planned finish(boolean drill, Both<Usage> usage);
}
