package dev.tieout.core.shares;

import dev.tieout.core.access.Piece;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a table is shared between tasks where no range of keys is known to hold the same rows on both
 * sides. Each side is cut in its own way, and each task gets some pieces of each.
 *
 * @param aligned whether both are cut at the same marks, and were seen to sort alike. A task then
 *     compares its rows, and looks elsewhere for a key that only one side gave. Otherwise it adds
 *     up their hashes, and rows are compared where the sums of all tasks differ.
 */
public record Shares(Both<Cuts> cuts, boolean aligned) {
  public int count() {
    return Math.max(cuts.source().shares(), cuts.target().shares());
  }

  /** The pieces of one share; with null, of all. A side may have none in a share. */
  public List<Piece> pieces(Side side, @Nullable Integer share) {
    return cuts.on(side).pieces(share);
  }
}
