package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A segment of the drill tree that holds differences.
 *
 * @param from the least key that the segment can hold; null where it is open or keys are hidden
 * @param to the greatest
 * @param buckets how many buckets within those bounds were read; null where all rows were
 */
public record SegmentNode(
    String path,
    @Nullable String from,
    @Nullable String to,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer buckets,
    long sourceCount,
    long targetCount,
    long differences,
    List<SegmentNode> children) {}
