package dev.tieout.core.suite.document;

import dev.tieout.core.suite.document.Node.Mapping;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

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
    String text = decode(problems);
    YamlTokens tokens = YamlTokens.of(text);
    try (tokens) {
      return new TreeBuilder(tokens, place, problems, budget).document();
    } catch (StreamConstraintsException e) {
      throw problems.fatal(line(tokens.line() - 1), "a key is too long, or nested too deep");
    } catch (JacksonException e) {
      if (e.getCause() instanceof ReaderException unread) {
        int line =
            (int) text.substring(0, text.indexOf(unread.getCodePoint()) + 1).lines().count() - 1;
        String character = String.format(Locale.ROOT, "U+%04X", unread.getCodePoint());
        throw problems.fatal(
            line(line), "invalid YAML: the character " + character + " is not allowed");
      }
      if (e.getCause() instanceof MarkedYamlEngineException marked) {
        int line = marked.getProblemMark().map(Mark::getLine).orElse(tokens.line() - 1);
        Optional<Integer> astray = Indentation.lineTooFarIn(text, line);
        if (astray.isPresent()) {
          throw problems.fatal(
              line(astray.get()),
              "invalid YAML: this line's indentation is one space too deep"
                  + (astray.get() == line ? "" : ", or else line " + (line + 1) + " is wrong"));
        }
        throw problems.fatal(
            line(line), "invalid YAML: " + explain(marked) + noBreakSpace(text, line));
      }
      throw problems.fatal(line(tokens.line() - 1), "invalid YAML");
    }
  }

  /** With a buffer smaller than a value, the parser's time grows with the square of its length. */
  public static LoadSettings settingsFor(String text) {
    return LoadSettings.builder()
        .setBufferSize(text.length() + 1)
        .setCodePointLimit(MAX_BYTES)
        .setMaxAliasesForCollections(Integer.MAX_VALUE)
        .build();
  }

  public String decode(Problems problems) {

    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(content))) {
      return IOUtils.toString(reader);
    } catch (IOException e) {
      throw problems.fatal(place, "is not UTF-8 text; save it as UTF-8");
    }
  }

  /** Text pasted from a web page has these, and nobody can see them. */
  private static String noBreakSpace(String text, int errorLine) {
    int line = Math.max(0, errorLine - 1);
    for (String near : text.lines().skip(line).limit(2).toList()) {
      line++;
      if (near.indexOf(Problems.NO_BREAK_SPACE) >= 0) {
        return "; line " + line + " has a no-break space, which YAML does not take for a space";
      }
    }
    return "";
  }

  private Place line(int fromZero) {
    return place.child("", fromZero + 1);
  }

  /** The parser's complaint without the text that it quotes, which may be part of a password. */
  private static String explain(MarkedYamlEngineException error) {
    String problem = error.getProblem();
    if (problem.startsWith("found character '\\t")) {
      return "a tab stands where YAML needs spaces";
    }
    if (problem.startsWith("found character")
        || problem.startsWith("found undefined tag")
        || "while scanning an alias".equals(error.getContext())) {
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
    Mark start = error.getContextMark().orElse(null);
    return start == null || error.getContext() == null
        ? complaint
        : complaint + " (" + error.getContext() + " from line " + (start.getLine() + 1) + ")";
  }
}
