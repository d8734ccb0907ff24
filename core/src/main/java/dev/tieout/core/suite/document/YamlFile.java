package dev.tieout.core.suite.document;

import dev.tieout.core.suite.document.Node.Mapping;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The bytes of a YAML or JSON file, and the name that messages give it. */
public final class YamlFile {
  public static final int MAX_BYTES = 8 * 1024 * 1024;

  private final Place place;
  private final byte[] content;

  public YamlFile(String name, byte[] content) {
    this.place = Place.of(name);
    this.content = content;
  }

  public static YamlFile read(Path file, Problems problems) {
    Place place = Place.of(file.toString());
    try (InputStream input = Files.newInputStream(file)) {
      return new YamlFile(file.toString(), input.readNBytes(MAX_BYTES + 1));
    } catch (NoSuchFileException e) {
      throw problems.fatal(place, "no such file");
    } catch (AccessDeniedException e) {
      throw problems.fatal(place, "cannot be read: permission denied");
    } catch (IOException e) {
      throw problems.fatal(place, "cannot be read: " + e.getMessage());
    }
  }

  /** The file's top-level mapping. Broken syntax and passed limits end the check at once. */
  public Mapping parse(Problems problems, Budget budget) {
    if (content.length > MAX_BYTES) {
      throw problems.fatal(place, "is larger than the limit of 8 MiB");
    }
    MeteredReader reader = new MeteredReader(new UnicodeReader(new ByteArrayInputStream(content)));
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MAX_BYTES);
    StreamReader stream = new StreamReader(reader);
    try {
      return new TreeBuilder(new ParserImpl(stream, options), reader, place, problems, budget)
          .document();
    } catch (MarkedYAMLException e) {
      throw problems.fatal(line(e.getProblemMark().getLine()), "invalid YAML: " + explain(e));
    } catch (ReaderException e) {
      throw problems.fatal(
          line(stream.getLine()),
          String.format(
              Locale.ROOT,
              "holds the character U+%04X, on this line or soon after, which YAML does not allow",
              e.getCodePoint()));
    } catch (MeteredReader.ValueTooLongException e) {
      throw problems.fatal(
          line(stream.getLine()), "a value or comment is longer than the limit of 1 MiB");
    } catch (YAMLException | NumberFormatException e) {
      throw e.getCause() instanceof CharacterCodingException
          ? problems.fatal(place, "is not UTF-8 text; save it as UTF-8")
          : problems.fatal(line(stream.getLine()), "invalid YAML");
    }
  }

  private Place line(int fromZero) {
    return place.child("", fromZero + 1);
  }

  /** The parser's complaint without the text that it quotes, which may be part of a password. */
  private static String explain(MarkedYAMLException error) {
    String problem = error.getProblem();
    if (problem.contains("(TAB)") && problem.startsWith("found character '\\t")) {
      return "a tab stands where YAML needs spaces";
    }
    if (problem.startsWith("found character") || problem.startsWith("found undefined tag")) {
      return "a value that starts with a symbol needs quotes";
    }
    if (problem.contains("escape")) {
      return "a backslash in double quotes starts an escape; use single quotes, or double it";
    }
    if (problem.startsWith("mapping values")) {
      return "unexpected colon; check the indentation, and quote a value that holds \": \"";
    }
    String complaint =
        problem.startsWith("expected <block end>")
            ? "unexpected text; check the indentation and the quotes"
            : problem.replaceFirst("(?s)(,? but (found|got)| found ).*", "");
    Mark start = error.getContextMark();
    return start == null || error.getContext() == null
        ? complaint
        : complaint + " (" + error.getContext() + " from line " + (start.getLine() + 1) + ")";
  }
}
