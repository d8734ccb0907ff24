package dev.tieout.core.access;

import dev.tieout.core.side.Side;
import org.jspecify.annotations.Nullable;

/** A segment as one side's database needs it, with the axis and the hash that it refers to. */
public record Selection(
    Segment segment, Side side, @Nullable Axis axis, @Nullable Checksum checksum) {

  public static Selection all(Side side) {
    return new Selection(Segment.ALL, side, null, null);
  }
}
