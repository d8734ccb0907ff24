package dev.tieout.engines.sqlserver;

import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.ScriptedWrites;
import java.util.List;

/** The script for SQL Server and Fabric. No test has run it on a server. */
final class SqlServerWrites extends ScriptedWrites {
  SqlServerWrites(Dialect dialect) {
    super(
        dialect,
        List.of("SET XACT_ABORT ON", "SET ANSI_WARNINGS ON", "SET QUOTED_IDENTIFIER ON"),
        "BEGIN TRANSACTION",
        "COMMIT");
    booleansAsNumbers();
    spelling("0x%s", Kind.BINARY);
    // Only the newer types read ISO text alike in every language.
    spelling("CAST(CAST(%s AS datetime2(7)) AS %t)", Kind.TIMESTAMP);
    spelling("CAST(%s AS %t)", Kind.DATE, Kind.TIME, Kind.INSTANT);
  }

  @Override
  public Match match(String name, Cell cell, TargetColumn column, Operands operands) {
    boolean image = column.type().name().equalsIgnoreCase("image");
    return column.type().name().equalsIgnoreCase("xml")
        ? new Match("CAST(" + name + " AS nvarchar(max))", literal(cell))
        : super.match(
            image ? "CAST(" + name + " AS varbinary(max))" : name, cell, column, operands);
  }

  @Override
  public String insertingIdentity(String table, String insert) {
    return "SET IDENTITY_INSERT %1$s ON; %2$s; SET IDENTITY_INSERT %1$s OFF"
        .formatted(table, insert);
  }
}
