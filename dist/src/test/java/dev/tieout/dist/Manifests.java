package dev.tieout.dist;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A folder of k8s/, read as far as its containers' settings go, since Kustomize may be absent. */
final class Manifests {
  private final List<JsonNode> objects = new ArrayList<>();
  private final Map<String, Map<String, String>> configMaps = new HashMap<>();
  private final Map<String, String> secrets;

  /** The secrets are the operator's, each under NAME/KEY. */
  Manifests(String folder, Map<String, String> secrets) throws IOException {
    this.secrets = secrets;
    read(Path.of("../k8s", folder));
  }

  JsonNode object(String kind, String name) {
    return objects.stream()
        .filter(object -> object.get("kind").asText().equals(kind))
        .filter(object -> object.at("/metadata/name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Its mounts are named by their secrets. */
  Container container(String kind, String name) {
    JsonNode pod = object(kind, name).at("/spec/template/spec");
    JsonNode container = pod.at("/containers/0");
    Map<String, String> environment = new HashMap<>();
    for (JsonNode source : container.path("envFrom")) {
      environment.putAll(configMaps.get(source.at("/configMapRef/name").asText()));
    }
    for (JsonNode variable : container.path("env")) {
      String key = variable.get("name").asText();
      JsonNode reference = variable.at("/valueFrom/secretKeyRef");
      if (reference.isMissingNode()) {
        environment.put(key, variable.path("value").asText(name));
      } else if (secrets.containsKey(nameOf(reference)) || !reference.has("optional")) {
        environment.put(key, secret(reference));
      }
    }
    Map<String, String> mounts = new HashMap<>();
    for (JsonNode mount : container.path("volumeMounts")) {
      for (JsonNode volume : pod.path("volumes")) {
        if (volume.get("name").equals(mount.get("name"))) {
          mounts.put(mount.get("mountPath").asText(), volume.at("/secret/secretName").asText());
        }
      }
    }
    List<String> arguments = container.path("args").valueStream().map(JsonNode::asText).toList();
    return new Container(arguments, environment, mounts);
  }

  String secret(JsonNode reference) {
    return Objects.requireNonNull(secrets.get(nameOf(reference)), nameOf(reference));
  }

  private static String nameOf(JsonNode reference) {
    return reference.get("name").asText() + "/" + reference.get("key").asText();
  }

  private void read(Path folder) throws IOException {
    JsonNode kustomization = Yaml.documents(folder.resolve("kustomization.yaml")).get(0);
    for (JsonNode resource : kustomization.get("resources")) {
      Path path = folder.resolve(resource.asText());
      if (Files.isDirectory(path)) {
        read(path);
      } else {
        objects.addAll(Yaml.documents(path));
      }
    }
    for (JsonNode generator : kustomization.path("configMapGenerator")) {
      Map<String, String> values = new HashMap<>();
      for (String line : Files.readAllLines(folder.resolve(generator.at("/envs/0").asText()))) {
        String[] setting = line.split("=", 2);
        values.put(setting[0], setting[1]);
      }
      configMaps.put(generator.get("name").asText(), values);
    }
  }
}
