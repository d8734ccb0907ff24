package dev.tieout.engines.spi;

import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What only its engine can tell of a table that is to be written.
 *
 * @param name as {@link TargetTable#name()}
 * @param declared by the column's name
 */
public record TableShape(
    List<String> name,
    Map<String, Declared> declared,
    List<TargetTable.Reference> references,
    Set<TargetTable.Trait> traits) {
  /** Of one column. */
  public record Declared(String sqlType, TargetColumn.Filling filling) {}

  private record Link(
      List<String> child,
      String column,
      String referenced,
      boolean onDelete,
      boolean onUpdate,
      boolean deferrable) {}

  /**
   * From two queries.
   *
   * @param columns gives each one's name, its type, and the name of its {@link
   *     TargetColumn.Filling}
   * @param references gives, for each column of a foreign key that leads here and in their order:
   *     the key; the child's schema or NULL, its table and its column; the column here; the rules
   *     on delete and on update as SQL names them, or NULL; and whether its check waits for the
   *     commit
   */
  public static TableShape read(
      Session session,
      List<String> name,
      Set<TargetTable.Trait> traits,
      String columns,
      String references)
      throws SQLException {
    Map<String, Declared> declared = new HashMap<>();
    session.forEach(
        columns,
        row ->
            declared.put(
                row.getString(1),
                new Declared(row.getString(2), TargetColumn.Filling.valueOf(row.getString(3)))));
    Map<String, List<Link>> keys = new LinkedHashMap<>();
    session.forEach(
        references,
        row -> {
          List<String> child = name(row.getString(2), row.getString(3));
          keys.computeIfAbsent(child + row.getString(1), first -> new ArrayList<>())
              .add(
                  new Link(
                      child,
                      row.getString(4),
                      row.getString(5),
                      follows(row.getString(6)),
                      follows(row.getString(7)),
                      row.getBoolean(8)));
        });
    return new TableShape(name, declared, references(keys.values()), traits);
  }

  /** From JDBC's metadata. A driver that cannot list foreign keys is taken to have none. */
  static TableShape ofMetadata(Session session, List<String> table) throws SQLException {
    Connection connection = session.connection();
    DatabaseMetaData database = connection.getMetaData();
    List<String> name = new ArrayList<>(table);
    boolean schemas = database.supportsSchemasInDataManipulation();
    if (name.size() == 1) {
      name = name(schemas ? connection.getSchema() : connection.getCatalog(), table.get(0));
    }
    String own = name.get(name.size() - 1);
    String above = name.size() > 1 ? name.get(name.size() - 2) : null;
    String catalog = name.size() > 2 ? name.get(0) : schemas ? connection.getCatalog() : above;
    Map<String, List<Link>> keys = new LinkedHashMap<>();
    try (ResultSet row = database.getExportedKeys(catalog, schemas ? above : null, own)) {
      while (row.next()) {
        List<String> child = new ArrayList<>(name.subList(0, Math.max(0, name.size() - 2)));
        child.addAll(
            name(
                row.getString(schemas ? "FKTABLE_SCHEM" : "FKTABLE_CAT"),
                row.getString("FKTABLE_NAME")));
        keys.computeIfAbsent(child + row.getString("FK_NAME"), first -> new ArrayList<>())
            .add(
                new Link(
                    child,
                    row.getString("FKCOLUMN_NAME"),
                    row.getString("PKCOLUMN_NAME"),
                    follows(row, "DELETE_RULE"),
                    follows(row, "UPDATE_RULE"),
                    false));
      }
    } catch (SQLFeatureNotSupportedException none) {
      keys.clear();
    }
    return new TableShape(name, Map.of(), references(keys.values()), Set.of());
  }

  public static List<String> name(@Nullable String schema, String table) {
    return schema == null || schema.isEmpty() ? List.of(table) : List.of(schema, table);
  }

  private static List<TargetTable.Reference> references(Collection<List<Link>> keys) {
    return keys.stream()
        .map(
            links ->
                new TargetTable.Reference(
                    links.get(0).child(),
                    links.stream().map(Link::column).toList(),
                    links.stream().map(Link::referenced).toList(),
                    links.get(0).onDelete(),
                    links.get(0).onUpdate(),
                    links.get(0).deferrable()))
        .distinct()
        .toList();
  }

  /** A rule that the user is not shown may be any. */
  private static boolean follows(@Nullable String rule) {
    return !"RESTRICT".equals(rule) && !"NO ACTION".equals(rule);
  }

  private static boolean follows(ResultSet key, String rule) throws SQLException {
    int code = key.getInt(rule);
    return !key.wasNull()
        && code != DatabaseMetaData.importedKeyRestrict
        && code != DatabaseMetaData.importedKeyNoAction;
  }
}
