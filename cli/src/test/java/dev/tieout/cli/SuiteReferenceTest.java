package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.reading.SuiteReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class SuiteReferenceTest {
  @Test
  void theReferenceNamesEveryKey() throws IOException {
    String reference =
        Files.readString(Path.of("../docs/suite.md"))
            + Files.readString(Path.of("../docs/engines.md"))
            + Files.readString(Path.of("../docs/files.md"));
    Set<String> keys = new TreeSet<>();
    JsonNode schema = Json.MAPPER.readTree(SuiteReader.schema());
    schema.path("properties").fieldNames().forEachRemaining(keys::add);
    schema
        .path("definitions")
        .forEach(type -> type.path("properties").fieldNames().forEachRemaining(keys::add));
    assertThat(keys)
        .hasSizeGreaterThan(80)
        .allSatisfy(key -> assertThat(reference).containsPattern("[`.{ ]" + key + "[`.,:}\\[]"));
  }
}
