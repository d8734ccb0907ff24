package dev.tieout.engines.postgres;

import dev.tieout.core.catalog.Schema;
import dev.tieout.engines.spi.Introspection.Generator;
import dev.tieout.engines.spi.Introspection.SchemaQueries;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the structure of a schema, whose name is given as a literal. */
final class PostgresCatalog {
  private static final int SEQUENCES_AT_ONCE = 500;

  private static final String INDEXES =
      """
      SELECT t.relname, i.indexrelid,
        CAST(i.indisprimary AS int) + CAST(i.indisunique AS int) + 4 * CAST(i.indisexclusion AS int),
        CAST(i.indpred IS NOT NULL AS int), a.attname,
        CASE WHEN k.attnum = 0 THEN pg_get_indexdef(i.indexrelid, CAST(k.place AS int), true) END,
        concat(pg_get_expr(i.indexprs, t.oid)), concat(pg_get_expr(i.indpred, t.oid))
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
          SELECT tgconstraint FROM pg_trigger WHERE tgenabled IN ('D', 'R')) AS int),
        rules[strpos('cnd', CAST(c.confdeltype AS text)) + 1],
        rules[strpos('cnd', CAST(c.confupdtype AS text)) + 1]
      FROM pg_constraint c
      CROSS JOIN (VALUES (ARRAY['NO ACTION', 'CASCADE', 'SET NULL', 'SET DEFAULT'])) named(rules)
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

  /** With each identity column, and each whose default draws from it and does nothing more. */
  private static final String SEQUENCES =
      """
      SELECT t.relname, a.attname, q.relname, CAST(CAST(s.seqrelid AS regclass) AS text), s.seqincrement,
        has_sequence_privilege(s.seqrelid, 'SELECT') AND has_schema_privilege(q.relnamespace, 'USAGE')
      FROM pg_sequence s
      JOIN pg_class q ON q.oid = s.seqrelid
      LEFT JOIN (SELECT objid AS sequence, refobjid AS owner, refobjsubid AS place FROM pg_depend
            WHERE classid = CAST('pg_class' AS regclass) AND deptype = 'i' AND refobjsubid > 0
            UNION SELECT p.refobjid, d.adrelid, d.adnum FROM pg_attrdef d
            JOIN pg_depend p ON p.classid = CAST('pg_attrdef' AS regclass) AND p.objid = d.oid
              AND p.refclassid = CAST('pg_class' AS regclass)
            WHERE pg_get_expr(d.adbin, d.adrelid) LIKE 'nextval(%%regclass)') u ON u.sequence = s.seqrelid
      LEFT JOIN pg_class t ON t.oid = u.owner
      LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = u.place
      WHERE %s = (SELECT oid FROM pg_namespace WHERE nspname = %s)""";

  /** {@code column} is its table and its name, or nothing. */
  private record Use(List<String> column, String name, String quoted, long step, boolean readable) {
    /** Only the sequence itself tells where it stands when it was set and has not been used. */
    String next() {
      return readable
          ? "(SELECT last_value + CAST(is_called AS int) * CAST("
              + step
              + " AS numeric) FROM "
              + quoted
              + ")"
          : "NULL";
    }
  }

  private PostgresCatalog() {}

  static SchemaQueries queries(String schema) {
    return new SchemaQueries(
        null,
        INDEXES.formatted(schema),
        FOREIGN_KEYS.formatted(schema),
        ENUMERATIONS.formatted(schema));
  }

  static List<Generator> generators(Session session, String schema) throws SQLException {
    return read(
        session,
        SEQUENCES.formatted("t.relnamespace", schema),
        (use, next) ->
            new Generator(use.column().get(0), use.column().get(1), next, use.step() > 0));
  }

  static List<Schema.Sequence> sequences(Session session, String schema) throws SQLException {
    return read(
            session,
            SEQUENCES.formatted("q.relnamespace", schema),
            (use, next) ->
                new Schema.Sequence(use.name(), next, use.step() > 0, !use.column().isEmpty()))
        .stream()
        .distinct()
        .toList();
  }

  private static <T> List<T> read(
      Session session, String query, BiFunction<Use, @Nullable BigInteger, T> make)
      throws SQLException {
    List<Use> all =
        session.query(
            query,
            row ->
                new Use(
                    row.getString(1) == null
                        ? List.of()
                        : List.of(row.getString(1), row.getString(2)),
                    row.getString(3),
                    row.getString(4),
                    row.getLong(5),
                    row.getBoolean(6)));
    List<T> made = new ArrayList<>();
    while (made.size() < all.size()) {
      String reads =
          all.stream()
              .skip(made.size())
              .limit(SEQUENCES_AT_ONCE)
              .map(Use::next)
              .collect(Collectors.joining(", "));
      for (String next : session.firstRow("SELECT " + reads)) {
        made.add(make.apply(all.get(made.size()), next == null ? null : new BigInteger(next)));
      }
    }
    return made;
  }
}
