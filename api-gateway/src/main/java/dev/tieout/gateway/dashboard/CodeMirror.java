package dev.tieout.gateway.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.report.html.Dashboard;
import java.io.StringReader;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The editor component, from its WebJar. */
final class CodeMirror {
  private static final String FOLDER = "/META-INF/resources/webjars/codemirror/" + version() + "/";

  private static final Map<String, Dashboard.Asset> ASSETS =
      Map.of(
          "codemirror.js",
              new Dashboard.Asset(
                  "text/javascript",
                  text(FOLDER + "lib/codemirror.js") + text(FOLDER + "mode/yaml/yaml.js")),
          "codemirror.css", new Dashboard.Asset("text/css", text(FOLDER + "lib/codemirror.css")));

  private CodeMirror() {}

  static Optional<Dashboard.Asset> asset(String name) {
    return Optional.ofNullable(ASSETS.get(name));
  }

  private static String version() {
    Properties artifact = new Properties();
    Uncheck.run(
        () ->
            artifact.load(
                new StringReader(
                    text("/META-INF/maven/org.webjars.npm/codemirror/pom.properties"))));
    return artifact.getProperty("version");
  }

  private static String text(String file) {
    return Uncheck.get(() -> IOUtils.toString(CodeMirror.class.getResource(file), UTF_8));
  }
}
