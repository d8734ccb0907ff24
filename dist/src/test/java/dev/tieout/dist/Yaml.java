package dev.tieout.dist;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

final class Yaml {
  private Yaml() {}

  static List<JsonNode> documents(Path file) throws IOException {
    List<JsonNode> documents = new ArrayList<>();
    // This schema has merge keys.
    new Load(LoadSettings.builder().setSchema(new CoreSchema()).build())
        .loadAllFromString(Files.readString(file))
        .forEach(document -> documents.add(Api.JSON.valueToTree(document)));
    return documents;
  }
}
