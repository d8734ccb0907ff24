package dev.tieout.core.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.StructureFinding;
import dev.tieout.core.verdict.Suspect;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A differing row, group or part of a structure as the ledger stores it: one line of JSON, with one
 * of the three.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Finding(
    String layer,
    @Nullable RowFinding row,
    @Nullable GroupFinding group,
    @Nullable StructureFinding structure) {
  private static final ObjectReader READER = Json.MAPPER.readerFor(Finding.class);

  /** The page's findings in UTF-8, each line ended by a line feed. */
  public static byte[] lines(FindingPage page) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SequenceWriter writer =
        Json.MAPPER
            .writerFor(Finding.class)
            .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .withRootValueSeparator("\n")
            .writeValues(bytes)) {
      for (RowFinding row : page.rows()) {
        writer.write(new Finding(page.layer(), row, null, null));
      }
      for (GroupFinding group : page.groups()) {
        writer.write(new Finding(page.layer(), null, group, null));
      }
      for (StructureFinding finding : page.structure()) {
        writer.write(new Finding(page.layer(), null, null, finding));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (bytes.size() > 0) {
      bytes.write('\n');
    }
    return bytes.toByteArray();
  }

  /** The page that these are the {@link #lines} of. */
  public static FindingPage page(int number, String layer, byte[] lines, List<Suspect> suspects)
      throws IOException {
    List<Finding> all = READER.<Finding>readValues(lines).readAll();
    return new FindingPage(
        number,
        layer,
        all.stream().map(Finding::row).filter(Objects::nonNull).toList(),
        all.stream().map(Finding::group).filter(Objects::nonNull).toList(),
        all.stream().map(Finding::structure).filter(Objects::nonNull).toList(),
        suspects);
  }

  /** Reads stored lines one at a time. */
  public static Iterator<Finding> read(InputStream lines) throws IOException {
    return READER.readValues(lines);
  }
}
