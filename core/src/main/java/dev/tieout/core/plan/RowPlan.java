package dev.tieout.core.plan;

import dev.tieout.core.access.Axis;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.shares.Shares;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the rows of two relations are compared: the method, and segments that cover them once. */
record RowPlan(
    RowLayout layout,
    Methods.Method method,
    @Nullable Axis axis,
    @Nullable Shares shares,
    List<Work> works) {}
