package dev.tieout.core.access;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query for people that shows some rows, in parts, so that those of several tasks can be joined.
 *
 * @param rows one condition for each key that was asked for
 * @param others the queries for the further datasets of a list
 */
public record Lookup(
    String head,
    List<String> rows,
    String separator,
    String tail,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Lookup> others) {

  /** Each query's condition for one of the keys. */
  public List<String> conditions(int key) {
    return each().stream().map(query -> query.rows.get(key)).toList();
  }

  /** The queries for its own keys. */
  public String text() {
    return text(IntStream.range(0, rows.size()).mapToObj(this::conditions).toList());
  }

  /** The queries for these keys' conditions, which may come from other lookups of the relation. */
  public String text(List<List<String>> keys) {
    StringJoiner text = new StringJoiner("\n");
    List<Lookup> queries = each();
    for (int place = 0; place < queries.size(); place++) {
      int own = place;
      Lookup query = queries.get(own);
      text.add(
          keys.stream()
              .map(key -> key.get(own))
              .distinct()
              .collect(joining(query.separator, query.head, query.tail)));
    }
    return text.toString();
  }

  private List<Lookup> each() {
    return Stream.concat(Stream.of(this), others.stream()).toList();
  }
}
