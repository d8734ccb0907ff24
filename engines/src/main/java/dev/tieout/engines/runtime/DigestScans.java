package dev.tieout.engines.runtime;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Queries.Digest;
import dev.tieout.core.access.Selection;
import dev.tieout.core.side.Side;
import dev.tieout.engines.query.RelationSql;
import dev.tieout.engines.query.RowHash;
import dev.tieout.engines.query.SegmentSql;
import dev.tieout.engines.spi.SessionLender;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Has a database count the rows of each bucket, and add up their hashes. */
record DigestScans(
    SessionLender sessions, PacedScans scans, RelationSql rows, Checksum checksum, Grid grid) {
  List<Digest> of(Side side, Selection selection) {
    // Added as they come, since there may be thousands of scans.
    AtomicReference<List<Digest>> total = new AtomicReference<>(List.of());
    for (Selection piece : selection.each()) {
      scans.each(
          rows.relation(),
          piece,
          part -> {
            String sql = sql(side, new SegmentSql(rows.dialect(), piece), part);
            List<Digest> own =
                sessions.use(
                    session ->
                        part.ready(session, piece.isPart()).query(sql, DigestScans::readDigest));
            total.set(Digest.total(List.of(requireNonNull(total.get()), own)));
            return own.stream().mapToLong(Digest::count).sum();
          });
    }
    return requireNonNull(total.get());
  }

  private String sql(Side side, SegmentSql segment, PacedScans.Part part) {
    String bucket = segment.bucket(grid);
    RowHash hash = new RowHash(rows.dialect(), side);
    List<String> conditions = part.within(segment.conditions());
    return rows.dialect()
            .checksums()
            .orElseThrow()
            .opaque(
                rows.select(
                    bucket + " AS bucket, " + hash.summand(checksum) + " AS hash", conditions))
            .map(hashes -> "SELECT bucket, COUNT(*), SUM(hash) FROM (" + hashes + ") tieout_hashes")
            .orElseGet(() -> rows.select(bucket + ", COUNT(*), " + hash.sum(checksum), conditions))
        + " GROUP BY 1";
  }

  private static Digest readDigest(ResultSet row) throws SQLException {
    int bucket = row.getInt(1);
    return new Digest(
        row.wasNull() ? null : bucket,
        row.getLong(2),
        new BigDecimal(row.getString(3)).toBigIntegerExact());
  }
}
