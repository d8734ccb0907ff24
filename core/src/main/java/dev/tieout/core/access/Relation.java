package dev.tieout.core.access;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.rules.Column;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Dataset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one side.
 *
 * @param address host and database, with no credentials
 * @param table the parts of the table's name as the database stores them; none for a query
 * @param cutoff keeps only the rows that meet it
 */
public record Relation(
    Dataset dataset,
    String engine,
    String address,
    List<String> table,
    @Nullable Condition cutoff,
    Traits traits,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Part> parts) {

  public Relation(
      Dataset dataset,
      String engine,
      String address,
      List<String> table,
      @Nullable Condition cutoff,
      Traits traits) {
    this(dataset, engine, address, table, cutoff, traits, List.of());
  }

  /**
   * One dataset of a list.
   *
   * @param own by the list's name for them, the columns that it has under another name or type
   * @param unfit by the same, why it cannot give a column
   */
  public record Part(Relation relation, Map<String, Column> own, Map<String, String> unfit) {}

  /**
   * * What the database said of the rows when they were described.
   *
   * @param identity the table as its server resolves the name; for a query, where it finds names
   * @param queried the tables that a query names, as its server resolves them
   * @param shape a digest of the columns' names and types
   * @param version null unless the rows are in files that nothing writes while they are read
   * @param granted the columns that the user may read; none where that is all of them
   * @param rowPolicy whether a row-level security policy applies to the user
   * @param unmerged whether the table may hold old versions of its rows, unless a query asks not
   */
  public record Traits(
      String identity,
      List<String> queried,
      String shape,
      @Nullable String version,
      List<String> granted,
      boolean rowPolicy,
      boolean unmerged) {
    public static final Traits NONE = new Traits("", List.of(), "", null, List.of(), false, false);
  }

  /** The tables that it reads, as their server resolves them. */
  public List<String> resolvedTables() {
    if (!parts.isEmpty()) {
      return each().stream().flatMap(part -> part.resolvedTables().stream()).distinct().toList();
    }
    return table.isEmpty() ? traits.queried() : List.of(traits.identity());
  }

  /** The relations of its parts, or itself. */
  public List<Relation> each() {
    return parts.isEmpty() ? List.of(this) : parts.stream().map(Part::relation).toList();
  }

  /** Two sides of one engine share its precision and its own hash. */
  public boolean hasEngineOf(Relation other) {
    return Stream.concat(each().stream(), other.each().stream())
            .map(Relation::engine)
            .distinct()
            .count()
        == 1;
  }

  /** Changes with either side's database, table, columns or files. */
  public static String fingerprint(Both<Relation> sides) {
    Stream<String> marks =
        Stream.concat(sides.source().each().stream(), sides.target().each().stream())
            .map(
                each ->
                    List.of(
                            each.engine,
                            each.address,
                            each.traits.identity(),
                            each.traits.rowPolicy(),
                            // A file's columns take their types from the other side.
                            requireNonNullElse(each.traits.version(), each.traits.shape()))
                        .toString());
    return sha256Hex(marks.collect(joining())).substring(0, 32);
  }

  public Relation with(Traits found) {
    return new Relation(dataset, engine, address, table, cutoff, found, parts);
  }

  /** The same table or query with no {@code where} and no cutoff. */
  public Relation whole() {
    return new Relation(
        dataset.whole(),
        engine,
        address,
        table,
        null,
        traits,
        parts.stream()
            .map(part -> new Part(part.relation().whole(), part.own(), part.unfit()))
            .toList());
  }

  public Relation keeping(@Nullable Condition condition) {
    return new Relation(dataset, engine, address, table, condition, traits, parts);
  }
}
