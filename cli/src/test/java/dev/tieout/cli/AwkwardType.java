package dev.tieout.cli;

import java.util.List;
import java.util.stream.Stream;

/**
 * A family of types and its awkward values. Wherever a text differs between PostgreSQL, MariaDB,
 * DuckDB and SQLite, it gives all four between bars, with a dash where an engine has none.
 */
record AwkwardType(String types, boolean keyable, List<String> values) {
  static final List<AwkwardType> ALL =
      List.of(
          key("bigint", "0", "-1", "9223372036854775807", "-9223372036854775807", "7", "42"),
          key(
              "numeric(20)|bigint unsigned|ubigint|-",
              "0",
              "18446744073709551615",
              "9223372036854775808",
              "1",
              "2"),
          key(
              "numeric(38,10)|decimal(38,10)|decimal(38,10)|-",
              "0",
              "'1234567890123456789012345678.0123456789'",
              "-0.0000000001",
              "1.5",
              "2"),
          value(
              "numeric(9,2)|decimal(9,2)|decimal(9,2)|decimal(9,2)",
              "0",
              "0.10",
              "-1234567.89",
              "3"),
          value("money|decimal(12,2)|decimal(12,2)|-", "0", "-1234567.89", "0.01"),
          value(
              "float8|double|double|real",
              "0",
              "0.1e0",
              "1.7976931348623157e308",
              "-2.5e-300",
              "0.30000000000000004e0",
              "123456789012345680e0"),
          value("float8|-|double|-", "'NaN'", "'Infinity'", "'-Infinity'", "5e-324", "1"),
          value("real|float|real|-", "0", "0.1", "16777216", "-3.4e38", "1.17549e-38"),
          value("boolean", "true", "false"),
          key(
              "varchar(40)|varchar(40) COLLATE utf8mb4_nopad_bin|varchar|text",
              "''",
              "'a'",
              "'A'",
              "'a '",
              "'it''s \\ ? %s :x $$ \"'",
              "'é😀'",
              "'NULL'",
              "'0'"),
          value(
              "text",
              "''",
              "' '",
              "'one\ntwo\r\n\tthree\\n'",
              "'x''); DROP TABLE t; --'",
              "'" + "é😀x".repeat(700) + "'",
              "'\u2028\u001b'",
              "'X'",
              "'x'"),
          key("char(5)|char(5)|varchar|text", "'a'", "'b c'", "'é'", "' d'", "'f'"),
          value(
              "mood|enum('sad','it''s ok','')|enum('sad','it''s ok','')|text",
              "'sad'",
              "'it''s ok'",
              "''"),
          key("uuid|uuid|uuid|uuid", uuids("'%s'")),
          key("uuid|binary(16)|uuid|-", uuids("'%1$s'|unhex(replace('%1$s', '-', ''))|'%1$s'|-")),
          key(
              "bytea|varbinary(9)|blob|blob",
              bytes(""),
              bytes("00"),
              bytes("00ff27"),
              bytes("5c78"),
              bytes("20"),
              bytes("c328")),
          value("bytea|longblob|blob|blob", bytes(""), bytes("ab00".repeat(900))),
          value(
              "jsonb|json|json|json",
              "'{\"b\": [1, null, 2.50], \"a\": \"é\\n\\\\\"}'",
              "'null'",
              "'\"x\"'",
              "'[]'",
              "'{\"n\": 12345678901234567890.123456789}'"),
          value("json|longtext|json|text", "'{\"b\":  1}'", "'[ true ]'"),
          key(
              "date",
              "'0001-01-01'",
              "'1582-10-10'",
              "'9999-12-31'",
              "'2024-02-29'",
              "'1970-01-01'"),
          value(
              "date|-|date|-",
              "'infinity'",
              "'-infinity'",
              "'0044-03-15 BC'|-|'0044-03-15 (BC)'|-",
              "'12345-01-01'"),
          value("-|date|-|-", "'0000-00-00'", "'2020-00-15'", "'2020-01-01'"),
          key(
              "timestamp|datetime(6)|timestamp|datetime",
              "'2024-03-31 02:30:00.000001'",
              "'1000-01-01 00:00:00'",
              "'9999-12-31 23:59:59.999999'",
              "'1969-12-31 23:59:59.5'",
              "'2024-10-27 02:30:00'"),
          key(
              "timestamptz|timestamp(6)|timestamptz|-",
              instant("2024-03-31 01:30:00.123456"),
              instant("1970-01-01 00:00:01"),
              instant("2038-01-19 03:14:07"),
              instant("2024-10-27 00:30:00"),
              instant("2024-10-27 01:30:00")),
          value("time|time(6)|time|time", "'00:00:00'", "'23:59:59.999999'", "'12:00:00.5'"),
          value(
              "interval|-|interval|-",
              "'1 day'",
              "'24 hours'",
              "'-1 month 2 days -3 seconds'",
              "'1000000 hours 0.000001 seconds'"),
          value("interval|time(6)|interval|-", "'838:59:59'", "'-00:00:01.5'", "'00:00:00'"),
          value(
              "bit(5)|bit(5)|bit|-",
              "B'00000'|b'00000'|'00000'|-",
              "B'00101'|b'00101'|'00101'|-",
              "B'11111'|b'11111'|'11111'|-"),
          value(
              "int[]|json|int[]|-", "'{}'|'[]'|[]|-", "'{1,NULL,-3}'|'[1,null,-3]'|[1,NULL,-3]|-"),
          value(
              "text[]|json|varchar[]|-",
              "ARRAY['a,b', NULL, 'NULL', '', ' \"q''\\']|'[\"a,b\",null,\"NULL\",\"\",\" \\\"q''\\\\\"]'|['a,b', NULL, 'NULL', '', ' \"q''\\']|-",
              "ARRAY['[x]']|'[\"[x]\"]'|['[x]']|-"),
          value(
              "text[]|set('b','a')|varchar[]|-",
              "'{}'|''|[]|-",
              "'{b,a}'|'a,b'|['b','a']|-",
              "'{a}'|'a'|['a']|-"),
          value(
              "numeric(30,10)[]|-|decimal(30,10)[]|-",
              "'{12345678901234567890.0123456789}'|-|['12345678901234567890.0123456789']|-",
              "'{0}'|-|[0]|-"),
          value(
              "bytea[]|-|blob[]|-",
              "ARRAY[decode('00ff5c', 'hex')]|-|[from_hex('00ff5c')]|-",
              "ARRAY[decode('41', 'hex')]|-|[from_hex('41')]|-"),
          value(
              "timestamptz[]|-|timestamptz[]|-",
              "'{2024-03-31 01:30:00.5+00}'|-|['2024-03-31 01:30:00.5+00']|-",
              "'{}'|-|[]|-"),
          value(
              "point2|json|struct(x int, name varchar)|-",
              "ROW(1, 'a, (b)')|'{\"x\": 1, \"name\": \"a, (b)\"}'|{x: 1, name: 'a, (b)'}|-",
              "ROW(NULL, NULL)|'{\"x\": null, \"name\": null}'|{x: NULL, name: NULL}|-"),
          value(
              "jsonb|json|map(varchar, int)|-",
              "'{\"a=\": 1, \"b\": null}'|'{\"a=\": 1, \"b\": null}'|map {'a=': 1, 'b': NULL}|-",
              "'{}'|'{}'|map {}|-"),
          value("int[]|-|-|-", "'[0:1]={1,2}'", "'{{1,2},{3,4}}'"),
          value("inet|inet6|-|-", "'::1'", "'2001:db8::ff'"),
          value("xml|-|-|-", "'<a>é</a>'", "'<b />'"),
          value("-|point|-|-", "Point(1, 2)", "Point(0.1, -3)"),
          value("int|year|int|int", "0", "1901", "2155"),
          value("-|-|-|numeric", "'word'", "1.5", "7", "x'00'", "''"));

  boolean isIn(RepairedDatabase database) {
    return !type(database).equals("-");
  }

  String type(RepairedDatabase database) {
    return spelt(types, database);
  }

  static String spelt(String text, RepairedDatabase database) {
    String[] each = text.split("\\|", -1);
    return each.length == 1 ? text : each[database.brand().ordinal()];
  }

  private static AwkwardType key(String types, String... values) {
    return new AwkwardType(types, true, List.of(values));
  }

  private static AwkwardType value(String types, String... values) {
    return new AwkwardType(types, false, List.of(values));
  }

  private static String bytes(String hex) {
    return "decode('%1$s', 'hex')|x'%1$s'|from_hex('%1$s')|x'%1$s'".formatted(hex);
  }

  private static String instant(String utc) {
    return "'%1$s+00'|'%1$s'|'%1$s+00'|-".formatted(utc);
  }

  private static String[] uuids(String spelling) {
    return Stream.of("00", "1f", "a0", "c3", "ff")
        .map(start -> spelling.formatted(start + "000000-0000-4000-8000-00000000e7" + start))
        .toArray(String[]::new);
  }
}
