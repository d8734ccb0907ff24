package dev.tieout.cli.diff;

import dev.tieout.cli.results.WholeFile;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.connection.Pace;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.binding.YamlPrinter;
import dev.tieout.engines.ConnectionUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the suite of a {@code diff} in a file, with its connections and without their secrets. */
record SavedSuite(DiffLine line, CsvArguments csv, @Nullable Long rowsPerSecond) {
  String text(String suite) {
    return connections() + suite;
  }

  void write(String suite, Path file) {
    try {
      WholeFile.write(file, draft -> Files.writeString(draft, text(suite)));
    } catch (IOException e) {
      throw new CommandRefused("--save: cannot write " + file + ": " + ErrorText.describe(e));
    }
  }

  /** Each is read anew from its word as it is shown, which holds no secret. */
  private String connections() {
    Map<String, String> environment = new HashMap<>(line.terminal().environment());
    environment.keySet().removeIf(name -> Secret.isSuggestedBy(name) || name.endsWith("PWD"));
    Map<String, Map<String, ?>> blocks = new LinkedHashMap<>();
    for (Side side : Side.values()) {
      DiffSide place = line.sides().on(side);
      if (!place.isNamed()) {
        Map<String, Object> block =
            new LinkedHashMap<>(
                ConnectionUrl.parse(
                        place.shown(), "the " + side, password(side), environment, csv.keys())
                    .written()
                    .get());
        if (rowsPerSecond != null) {
          block.put("pace", new Pace(rowsPerSecond, null, null));
        }
        blocks.put(place.connectionName(), block);
      }
    }
    List<String> passwords = Stream.of(Side.values()).map(SavedSuite::password).toList();
    return blocks.isEmpty()
        ? ""
        : YamlPrinter.print(
            Map.of("connections", blocks),
            text -> passwords.contains(text) ? text : text.replace("${", "$${"));
  }

  private static String password(Side side) {
    return "${" + DiffSide.passwordVariable(side) + ":-}";
  }
}
