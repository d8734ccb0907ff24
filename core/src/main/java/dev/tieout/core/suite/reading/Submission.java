package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Problem;
import java.util.List;

/** A suite as {@code run --server} sends it, and the warnings that only the sender can give. */
public record Submission(String yaml, List<Problem> warnings) {}
