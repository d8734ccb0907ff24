package dev.tieout.engines.duckdb.files;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.delta.DeltaLibraries;
import dev.tieout.core.delta.DeltaLog;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.duckdb.cells.TextFormat;
import dev.tieout.engines.spi.FileVersion;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Syntax;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that a path means at one time. Finding them opens no data file. */
public final class TableFiles {
  private static final Pattern COMMIT = Pattern.compile("\\d{20}\\.json");

  private final Path path;
  private final Map<Path, Map<String, @Nullable String>> partitions;
  private final DeltaLog.@Nullable Version delta;
  private final String logVersion;
  private final String version;

  private TableFiles(
      Path path,
      Map<Path, Map<String, @Nullable String>> partitions,
      DeltaLog.@Nullable Version delta,
      String logVersion) {
    this.path = path;
    this.partitions = partitions;
    this.delta = delta;
    this.logVersion = logVersion;
    version =
        delta == null
            ? FileVersion.of(List.copyOf(partitions.keySet()))
            : sha256Hex(
                FileVersion.of(delta.files().stream().map(DeltaLog.DataFile::path).toList())
                    + delta.fields()
                    + delta.files().stream()
                        .map(
                            file ->
                                file.partition()
                                    + (file.deleted() == null ? "" : file.deleted().id()))
                        .toList());
  }

  /** {@code earlier} spares reading a log that has not changed since. */
  public static TableFiles find(Path path, @Nullable Instant asOf, @Nullable TableFiles earlier) {
    if (!TableFolders.isDelta(path)) {
      Map<Path, Map<String, @Nullable String>> found = FileListing.of(path);
      if (asOf != null) {
        throw new Failure(
            "as_of cannot be applied, since "
                + path
                + " is no Delta table; leave it out to compare the rows as they are now");
      }
      return new TableFiles(path, found, null, "");
    }
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try {
      List<Path> entries = FileListing.entries(path.resolve(DeltaLog.FOLDER));
      for (Path entry : entries) {
        // Kernel would take it for a commit that changed nothing.
        if (COMMIT.matcher(String.valueOf(entry.getFileName())).matches()
            && Files.size(entry) == 0) {
          throw new Failure(entry + " is cut short or damaged: it has no bytes");
        }
      }
      String log = FileVersion.of(entries);
      DeltaLog.Version table =
          earlier != null && earlier.logVersion.equals(log)
              ? earlier.delta
              : DeltaLibraries.provider(DeltaLog.class).read(path.toRealPath(), asOf);
      return new TableFiles(path, Map.of(), table, log);
    } catch (IOException e) {
      throw FileListing.unreadable(path, e);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  /** Whether a path that names nothing may still match some files. */
  public static boolean isGlob(Path path) {
    return FileListing.isGlob(path);
  }

  /** Another whenever the rows or the columns may be. */
  public String version() {
    return version;
  }

  /** The same for every path to these very files. */
  public String identity() {
    return delta != null
        ? FileVersion.identity(path)
        : sha256Hex(
            partitions.keySet().stream().map(FileVersion::identity).sorted().toList().toString());
  }

  /** Looks into the files, through a session that may still open any. */
  public Contents open(TextFormat format, Session session, Syntax sql) throws SQLException {
    Copies copies = new Copies();
    try {
      return contents(format, session, sql, copies);
    } catch (IOException e) {
      copies.close();
      throw FileListing.unreadable(path, e);
    } catch (SQLException | RuntimeException e) {
      copies.close();
      throw e;
    }
  }

  private Contents contents(TextFormat format, Session session, Syntax sql, Copies copies)
      throws SQLException, IOException {
    if (delta != null) {
      List<Batch> batches = new DeltaParts(delta, session, sql, copies).batches();
      return new Contents(this, FileKind.DELTA, batches, Contents.Text.NONE, copies, sql);
    }
    List<Part> parts = parts();
    FileKind kind = parts.get(0).kind();
    if (kind == FileKind.CSV) {
      CsvParts csv = new CsvParts(parts, format, sql, copies);
      Contents.Text text =
          new Contents.Text(csv.delimiter(), csv.nameless(), Set.of(), csv.warnings());
      return new Contents(this, kind, csv.batches(), text, copies, sql);
    }
    if (kind == FileKind.JSONL) {
      JsonParts json = new JsonParts(parts, format.charset());
      Contents.Text text = new Contents.Text(",", Set.of(), json.nested(), List.of());
      return new Contents(this, kind, List.of(json.batch(sql, copies)), text, copies, sql);
    }
    List<Batch> batches = new ParquetParts(session, sql, copies).batches(parts);
    return new Contents(this, kind, batches, Contents.Text.NONE, copies, sql);
  }

  /** A file of another kind may be a part that is damaged, so none is passed over. */
  private List<Part> parts() {
    List<Part> all = new ArrayList<>();
    partitions.forEach((file, partition) -> all.add(Part.of(file, partition)));
    List<Part> parts = new ArrayList<>(all);
    parts.removeIf(
        part -> FileKind.named(part.file()).isEmpty() && part.read(InputStream::read) < 0);
    if (parts.isEmpty()) {
      return all;
    }
    Part first = parts.get(0);
    for (Part part : parts) {
      if (part.kind() != first.kind()) {
        throw new Failure(
            "%s holds files of two kinds: %s reads as %s, and %s as %s; if neither is damaged, choose one kind with a glob"
                .formatted(
                    path, first.file(), first.kind().title(), part.file(), part.kind().title()));
      }
    }
    return parts;
  }
}
