package dev.tieout.engines.duckdb.files;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.spi.Syntax;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.io.function.IOBiConsumer;

/**
 * The JSON Lines files of a table. DuckDB would take their decimals for doubles, so it is given a
 * copy with each member as a cell of text.
 */
final class JsonParts {
  private static final int MOST_MEMBERS = 5000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(CsvText.LONGEST_LINE).build())
          .build();

  private final List<Part> parts;
  private final Charset charset;
  private final Map<String, Member> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** A member of some row, and what its values were. */
  private static final class Member {
    final String name;
    final int index;
    boolean nested;
    boolean plain;

    Member(String name, int index) {
      this.name = name;
      this.index = index;
    }
  }

  JsonParts(List<Part> parts, Charset charset) {
    this.parts = parts;
    this.charset = charset;
    parts.forEach(part -> eachRow(part, this::survey));
    if (members.isEmpty()) {
      throw new Failure(parts.get(0).file() + " is empty");
    }
  }

  /** The members that hold only objects and arrays, and so are JSON themselves. */
  Set<String> nested() {
    return members.values().stream()
        .filter(member -> member.nested && !member.plain)
        .map(member -> member.name)
        .collect(toSet());
  }

  /** A row's last cell is the place of its part. */
  Batch batch(Syntax sql, Copies copies) {
    List<Path> copy =
        List.of(
            copies.writeText(
                out -> {
                  for (int place = 0; place < parts.size(); place++) {
                    String end = place + "\n";
                    eachRow(
                        parts.get(place), (part, row) -> out.append(cells(part, row)).append(end));
                  }
                }));
    Map<String, String> columns = new LinkedHashMap<>();
    members.values().stream()
        .sorted(Comparator.comparingInt(member -> member.index))
        .forEach(member -> columns.put(member.name, Batch.stored(member.index)));
    return new Batch(
        parts,
        copy,
        CsvParts.call(
            Batch.list(copy, sql),
            members.size() + 1,
            "delim = ',', header = false, new_line = '\\n'"),
        "CAST(" + Batch.stored(members.size()) + " AS BIGINT)",
        columns);
  }

  /** The rows may also stand in one array. */
  private void eachRow(Part part, IOBiConsumer<Part, JsonParser> reader) {
    part.readText(
        charset,
        text -> {
          JsonParser json = JSON.createParser(text);
          try {
            JsonToken token = json.nextToken();
            boolean array = token == JsonToken.START_ARRAY;
            for (token = array ? json.nextToken() : token;
                token != null;
                token = json.nextToken()) {
              if (token == JsonToken.START_OBJECT) {
                reader.accept(part, json);
              } else if (!array || token != JsonToken.END_ARRAY) {
                throw malformed(
                    part, json, "holds a value that is no object; each row must be one");
              }
            }
            return part;
          } catch (StreamConstraintsException e) {
            throw malformed(part, json, "is past the limit of 2 MB, or of 1,000 levels or digits");
          } catch (JsonProcessingException e) {
            // Jackson's own message may quote a value.
            boolean twice = e.getOriginalMessage().startsWith("Duplicate field");
            throw malformed(
                part, json, twice ? "has a member twice" : "is cut short, or is no JSON");
          }
        });
  }

  private void survey(Part part, JsonParser row) throws IOException {
    for (String name = row.nextFieldName(); name != null; name = row.nextFieldName()) {
      Member member = members.computeIfAbsent(name, first -> new Member(first, members.size()));
      if (members.size() > MOST_MEMBERS || name.isEmpty()) {
        throw malformed(
            part,
            row,
            name.isEmpty()
                ? "has a member with no name"
                : "brings the columns past the limit of 5,000");
      }
      JsonToken value = row.nextToken();
      member.nested |= value.isStructStart();
      member.plain |= value.isScalarValue() && value != JsonToken.VALUE_NULL;
      row.skipChildren();
    }
  }

  private String cells(Part part, JsonParser row) throws IOException {
    String[] cells = new String[members.size()];
    for (String name = row.nextFieldName(); name != null; name = row.nextFieldName()) {
      Member member = members.get(name);
      if (member == null) {
        throw new Failure(part.file() + " changed during the run; run it again");
      }
      if (cells[member.index] != null) {
        throw malformed(part, row, "has two members whose names differ only in letter case");
      }
      JsonToken value = row.nextToken();
      cells[member.index] =
          value == JsonToken.VALUE_NULL
              ? ""
              : '"'
                  + (value.isStructStart() ? whole(part, row) : row.getText()).replace("\"", "\"\"")
                  + '"';
    }
    StringBuilder line = new StringBuilder();
    for (String cell : cells) {
      line.append(cell == null ? "" : cell).append(',');
    }
    if (line.length() > CsvText.LONGEST_LINE) {
      throw malformed(part, row, "is longer than the limit of 2 MB");
    }
    return line.toString();
  }

  /** An object or an array, with each number as it is written. */
  private static String whole(Part part, JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.copyCurrentEvent(json);
      while (!out.getOutputContext().inRoot()) {
        if (json.nextToken().isNumeric()) {
          out.writeNumber(json.getText());
        } else {
          out.copyCurrentEvent(json);
        }
        if (text.getBuffer().length() > CsvText.LONGEST_LINE) {
          throw malformed(part, json, "is longer than the limit of 2 MB");
        }
      }
    }
    return text.toString();
  }

  private static Failure malformed(Part part, JsonParser json, String problem) {
    return new Failure(
        part.file() + ": line " + json.currentLocation().getLineNr() + " " + problem);
  }
}
