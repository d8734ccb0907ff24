package dev.tieout.core.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * How one scan sorts a segment's rows into buckets.
 *
 * @param width the positions in each bucket of the segment's span; null to go by the key's hash
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Grid(int buckets, @Nullable BigInteger width) {}
