package dev.tieout.engines.postgres;

import dev.tieout.engines.spi.Introspection.Generator;
import dev.tieout.engines.spi.Introspection.SchemaQueries;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads the structure of a schema, whose name is given as a literal. */
final class PostgresCatalog {
  private static final int SEQUENCES_AT_ONCE = 500;

  private static final String INDEXES =
      """
      SELECT t.relname, i.indexrelid, CAST(i.indisprimary AS int) + CAST(i.indisunique AS int),
        CAST(i.indpred IS NOT NULL AS int), a.attname,
        CASE WHEN k.attnum = 0 THEN pg_get_indexdef(i.indexrelid, CAST(k.place AS int), true) END
      FROM pg_index i
      JOIN pg_class t ON t.oid = i.indrelid
      JOIN pg_namespace n ON n.oid = t.relnamespace
      CROSS JOIN unnest(CAST(i.indkey AS int2[])) WITH ORDINALITY k(attnum, place)
      LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = k.attnum
      WHERE n.nspname = %s AND i.indisvalid AND k.place <= i.indnkeyatts
      ORDER BY i.indexrelid, k.place""";

  /** A key to a partitioned table has a copy for each partition. Its triggers are what check it. */
  private static final String FOREIGN_KEYS =
      """
      SELECT t.relname, c.oid, a.attname, r.relname, b.attname,
        CAST(c.convalidated AND c.oid NOT IN (
          SELECT tgconstraint FROM pg_trigger WHERE tgenabled IN ('D', 'R')) AS int)
      FROM pg_constraint c
      JOIN pg_class t ON t.oid = c.conrelid
      JOIN pg_class r ON r.oid = c.confrelid
      JOIN pg_namespace n ON n.oid = t.relnamespace
      CROSS JOIN unnest(c.conkey, c.confkey) WITH ORDINALITY k(own, other, place)
      JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = k.own
      JOIN pg_attribute b ON b.attrelid = r.oid AND b.attnum = k.other
      WHERE n.nspname = %s AND c.contype = 'f' AND c.conparentid = 0
      ORDER BY c.oid, k.place""";

  private static final String ENUMERATIONS =
      """
      SELECT t.relname, a.attname,
        string_agg('''' || replace(e.enumlabel, '''', '''''') || '''', ',' ORDER BY e.enumsortorder)
      FROM pg_attribute a
      JOIN pg_class t ON t.oid = a.attrelid
      JOIN pg_namespace n ON n.oid = t.relnamespace
      JOIN pg_enum e ON e.enumtypid = a.atttypid
      WHERE n.nspname = %s GROUP BY 1, 2""";

  /** Of an identity column, or the one that a default draws from and does nothing more with. */
  private static final String SEQUENCES =
      """
      SELECT t.relname, a.attname, CAST(CAST(s.seqrelid AS regclass) AS text), s.seqincrement,
        has_sequence_privilege(s.seqrelid, 'SELECT') AND has_schema_privilege(q.relnamespace, 'USAGE')
      FROM (SELECT objid AS sequence, refobjid AS owner, refobjsubid AS place FROM pg_depend
            WHERE classid = CAST('pg_class' AS regclass) AND deptype = 'i' AND refobjsubid > 0
            UNION SELECT p.refobjid, d.adrelid, d.adnum FROM pg_attrdef d
            JOIN pg_depend p ON p.classid = CAST('pg_attrdef' AS regclass) AND p.objid = d.oid
              AND p.refclassid = CAST('pg_class' AS regclass)
            WHERE pg_get_expr(d.adbin, d.adrelid) LIKE 'nextval(%%regclass)') u
      JOIN pg_sequence s ON s.seqrelid = u.sequence
      JOIN pg_class q ON q.oid = s.seqrelid
      JOIN pg_class t ON t.oid = u.owner
      JOIN pg_namespace n ON n.oid = t.relnamespace
      JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = u.place
      WHERE n.nspname = %s""";

  private record Sequence(String table, String column, String name, long step, boolean readable) {}

  private PostgresCatalog() {}

  static SchemaQueries queries(String schema) {
    return new SchemaQueries(
        null,
        INDEXES.formatted(schema),
        FOREIGN_KEYS.formatted(schema),
        ENUMERATIONS.formatted(schema));
  }

  /** Only the sequence itself tells where it stands when it was set and has not been used. */
  static List<Generator> generators(Session session, String schema) throws SQLException {
    List<Sequence> all =
        session.query(
            SEQUENCES.formatted(schema),
            row ->
                new Sequence(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getLong(4),
                    row.getBoolean(5)));
    List<String> reads =
        all.stream()
            .map(
                each ->
                    each.readable()
                        ? "(SELECT last_value + CAST(is_called AS int) * CAST("
                            + each.step()
                            + " AS numeric) FROM "
                            + each.name()
                            + ")"
                        : "NULL")
            .toList();
    List<Generator> generators = new ArrayList<>();
    for (int first = 0; first < all.size(); first += SEQUENCES_AT_ONCE) {
      for (String next :
          session.firstRow(
              "SELECT "
                  + String.join(
                      ", ",
                      reads.subList(first, Math.min(all.size(), first + SEQUENCES_AT_ONCE))))) {
        Sequence sequence = all.get(generators.size());
        generators.add(
            new Generator(
                sequence.table(),
                sequence.column(),
                next == null ? null : new BigInteger(next),
                sequence.step() > 0));
      }
    }
    return generators;
  }
}
