package dev.tieout.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.verdict.RowFinding;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RowsCsvTest {
  private final StringWriter out = new StringWriter();

  static Stream<Arguments> cells() {
    return Stream.of(
        Arguments.of(null, ""),
        Arguments.of("", "\"\""),
        Arguments.of("-12.50", "-12.50"),
        Arguments.of("a,\"b\"\nc", "\"a,\"\"b\"\"\nc\""),
        Arguments.of("=1+1", "'=1+1"),
        Arguments.of("-1+1", "'-1+1"),
        Arguments.of("@SUM(A1)", "'@SUM(A1)"),
        Arguments.of("\t+1", "\"'\t+1\""),
        Arguments.of("'quoted", "''quoted"));
  }

  @ParameterizedTest
  @MethodSource("cells")
  void aKeyStaysTextAndNullIsNotEmptyText(String key, String cell) throws IOException {
    RowFinding row =
        new RowFinding(
            RowFinding.Kind.MISSING_IN_SOURCE,
            Collections.singletonMap("id", key),
            2,
            null,
            null,
            null);
    new RowsCsv(out, List.of(Samples.report("orders", "{}")))
        .write("orders", new Finding("hash", row, null, null));
    assertThat(out.toString()).endsWith("\r\norders,hash,MISSING_IN_SOURCE,2," + cell + ",,,\r\n");
  }

  @Test
  void rowsAndGroupsShareOneHeader() throws IOException {
    RowsCsv csv =
        new RowsCsv(
            out,
            List.of(
                Samples.report("orders", "{}"),
                Samples.report(
                    "sums", "{\"levels\": [{\"layer\": \"numeric\", \"columns\": [\"day\"]}]}")));
    csv.write(
        "orders",
        Json.read(
            """
            {"layer": "hash", "row": {"kind": "MODIFIED", "key": {"id": "1"}, "count": 1,
             "columns": ["note"], "values": {"note": {"source": "=A1", "target": null}}}}""",
            Finding.class));
    csv.write(
        "sums",
        Json.read(
            """
            {"layer": "numeric", "group": {"key": {"day": "8"}, "type": "MISSING_IN_TARGET",
             "source": {"n": "3"}, "target": {}, "diff": {}}}""",
            Finding.class));
    assertThat(out.toString().lines())
        .containsExactly(
            "reconciliation,layer,kind,count,key.id,key.day,columns,source,target",
            "orders,hash,MODIFIED,1,1,,note,\"{\"\"note\"\":\"\"=A1\"\"}\",\"{\"\"note\"\":null}\"",
            "sums,numeric,MISSING_IN_TARGET,,,8,n,\"{\"\"n\"\":\"\"3\"\"}\",");
  }
}
