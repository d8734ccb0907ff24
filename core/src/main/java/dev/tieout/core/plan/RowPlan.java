package dev.tieout.core.plan;

import dev.tieout.core.shares.Shares;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Bisection;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the rows of two relations are compared: the method, and segments that cover them once. */
record RowPlan(RowLayout layout, Methods.Method method, @Nullable Axis axis, @Nullable Shares shares, List<Work> works) {}
