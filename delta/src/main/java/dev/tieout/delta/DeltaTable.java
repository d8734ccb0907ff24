package dev.tieout.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tieout.core.export.AuditColumn;
import dev.tieout.core.export.AuditRow;
import dev.tieout.core.export.AuditTable;
import dev.tieout.core.ledger.Head;
import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.ConcurrentWriteException;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * An append-only Delta table, partitioned by run date and table pair. A table property for each
 * ledger holds its last exported entry, and changes in the commit that adds the rows.
 */
final class DeltaTable implements AuditTable {
  private static final String WRITER = "tieout";
  private static final String LAST_ENTRY = "tieout.ledger.";
  private static final List<String> PARTITIONS =
      List.of(AuditColumn.RUN_DATE.label(), AuditColumn.TABLE_PAIR.label());
  private static final int BATCH_ROWS = 1024;
  private static final int LONGEST_FILE_NAME = 255;

  private final Path folder;
  private final Engine engine = DefaultEngine.create(configuration());
  private final List<Row> newFiles = new ArrayList<>();
  private @Nullable Snapshot snapshot;
  private @Nullable AuditRow last;

  DeltaTable(Path folder) throws IOException {
    this.folder = folder.toAbsolutePath().normalize();
    // Kernel puts the path into format strings.
    if (this.folder.toString().contains("%")) {
      throw new IOException("a Delta table's path cannot hold %, as " + this.folder + " does");
    }
    Path log = folder.resolve("_delta_log");
    // An export that was cut off at its start leaves an empty log.
    if (Files.isDirectory(log) && !isEmptyFolder(log)) {
      snapshot = kernel(() -> TableManager.loadSnapshot(address()).build(engine));
      if (!snapshot.getSchema().equivalent(AuditBatch.SCHEMA)
          || !snapshot.getSchema().fieldNames().equals(AuditBatch.SCHEMA.fieldNames())
          || !snapshot.getPartitionColumnNames().equals(PARTITIONS)) {
        throw new IOException(folder + " is a Delta table with other columns; name a new folder");
      }
    } else if (Files.exists(folder) && !isEmptyFolder(folder) && !isEmptyFolder(log)) {
      throw new IOException(folder + " is neither a Delta table nor an empty folder");
    }
  }

  @Override
  public Head lastOf(String ledger) {
    String noted = snapshot == null ? null : snapshot.getTableProperties().get(LAST_ENTRY + ledger);
    if (noted == null) {
      return Head.EMPTY;
    }
    int colon = noted.indexOf(':');
    return new Head(Long.parseLong(noted.substring(0, colon)), noted.substring(colon + 1));
  }

  @Override
  public void add(Iterator<AuditRow> rows) throws IOException {
    AuditRow first = rows.next();
    if (snapshot == null) {
      snapshot = kernel(this::create);
    }
    newFiles.addAll(kernel(() -> write(first, rows)));
    last = first;
  }

  @Override
  public void commit() throws IOException {
    if (last != null) {
      Head head = last.place();
      Map<String, String> progress =
          Map.of(LAST_ENTRY + last.ledger(), head.sequence() + ":" + head.hash());
      snapshot = kernel(() -> finish(append(progress), newFiles));
    }
  }

  @Override
  public void close() {}

  private Snapshot create() throws IOException {
    return finish(
        TableManager.buildCreateTableTransaction(address(), AuditBatch.SCHEMA, WRITER)
            .withDataLayoutSpec(
                DataLayoutSpec.partitioned(PARTITIONS.stream().map(Column::new).toList()))
            .withTableProperties(Map.of("delta.appendOnly", "true"))
            .build(engine),
        List.of());
  }

  private Transaction append(Map<String, String> properties) {
    return requireNonNull(snapshot)
        .buildUpdateTableTransaction(WRITER, Operation.WRITE)
        .withTablePropertiesAdded(properties)
        .build(engine);
  }

  private Snapshot finish(Transaction transaction, List<Row> files) throws IOException {
    var result =
        transaction.commit(
            engine,
            CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(files.iterator())));
    for (PostCommitHook hook : result.getPostCommitHooks()) {
      hook.threadSafeInvoke(engine);
    }
    return TableManager.loadSnapshot(address()).atVersion(result.getVersion()).build(engine);
  }

  /** Writes an entry's rows to files that no reader sees before the commit. */
  private List<Row> write(AuditRow first, Iterator<AuditRow> rest) throws IOException {
    Row state = append(Map.of()).getTransactionState(engine);
    Map<String, Literal> partition =
        Map.of(
            AuditColumn.RUN_DATE.label(), Literal.ofDate((int) first.runDate().toEpochDay()),
            AuditColumn.TABLE_PAIR.label(), Literal.ofString(first.tablePair()));
    DataWriteContext context = Transaction.getWriteContext(engine, state, partition);
    CloseableIterator<FilteredColumnarBatch> data =
        Transaction.transformLogicalData(engine, state, batches(first, rest), partition);
    try (CloseableIterator<DataFileStatus> files =
        engine
            .getParquetHandler()
            .writeParquetFiles(directory(context), data, context.getStatisticsColumns())) {
      return Transaction.generateAppendActions(engine, state, files, context).toInMemoryList();
    }
  }

  /**
   * The log says which partition a file is in, so one whose name is too long can do without a
   * folder.
   */
  private static String directory(DataWriteContext context) {
    // Kernel gives a URI, but its writer takes a path.
    String usual = "file:" + URI.create(context.getTargetDirectory()).getPath();
    int slash = usual.lastIndexOf('/');
    return usual.substring(slash + 1).getBytes(UTF_8).length > LONGEST_FILE_NAME
        ? usual.substring(0, slash)
        : usual;
  }

  private static CloseableIterator<FilteredColumnarBatch> batches(
      AuditRow first, Iterator<AuditRow> rest) {
    return Utils.toCloseableIterator(
        Stream.iterate(
                fill(List.of(first), rest), rows -> !rows.isEmpty(), rows -> fill(List.of(), rest))
            .map(rows -> new FilteredColumnarBatch(AuditBatch.of(rows), Optional.empty()))
            .iterator());
  }

  private static List<AuditRow> fill(List<AuditRow> start, Iterator<AuditRow> rest) {
    List<AuditRow> rows = new ArrayList<>(start);
    while (rows.size() < BATCH_ROWS && rest.hasNext()) {
      rows.add(rest.next());
    }
    return rows;
  }

  private String address() {
    return "file:" + folder;
  }

  private <T> T kernel(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (ConcurrentWriteException e) {
      throw new IOException(
          "another export wrote to " + folder + " meanwhile; run this one again", e);
    } catch (KernelException | KernelEngineException e) {
      throw new IOException(folder + ": " + e.getMessage(), e);
    }
  }

  private static boolean isEmptyFolder(Path path) {
    String[] names = path.toFile().list();
    return names != null && names.length == 0;
  }

  private static Configuration configuration() {
    Configuration hadoop = new Configuration();
    hadoop.setInt("parquet.block.size", 16 << 20);
    return hadoop;
  }
}
