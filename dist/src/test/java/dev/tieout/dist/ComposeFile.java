package dev.tieout.dist;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The project's docker-compose.yml, as it reads with no variable set. */
final class ComposeFile {
  private final JsonNode services =
      Yaml.documents(Path.of("../docker-compose.yml")).get(0).get("services");

  ComposeFile() throws IOException {}

  Container container(String name) {
    JsonNode service = services.required(name);
    Map<String, String> environment = new HashMap<>();
    service.path("environment").forEachEntry((key, value) -> environment.put(key, text(value)));
    Map<String, String> mounts = new HashMap<>();
    for (JsonNode volume : service.path("volumes")) {
      String[] parts = text(volume).split(":");
      if (parts[0].startsWith("./")) {
        mounts.put(parts[1], Path.of("..", parts[0]).toAbsolutePath().toString());
      }
    }
    return new Container(texts(service.path("command")), environment, mounts);
  }

  List<String> publishedPorts() {
    return services.findValues("ports").stream().flatMap(ports -> texts(ports).stream()).toList();
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(ComposeFile::text).toList();
  }

  private static String text(JsonNode value) {
    return value.asText().replaceAll("\\$\\{\\w+:-([^}]*)}", "$1");
  }
}
