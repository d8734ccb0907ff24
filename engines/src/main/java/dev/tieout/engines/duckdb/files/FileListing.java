package dev.tieout.engines.duckdb.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tieout.core.failure.Failure;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the data files under a path or a glob, as the engines that write such folders read them.
 */
final class FileListing {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final Pattern NO_DATA =
      Pattern.compile(
          "(?i)(readme|license)(\\.txt)?|manifest(\\.json)?|.*\\.(md|crc|md5|sha256)|.*_\\$folder\\$");
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private final Path path;
  private final Set<Path> entered = new HashSet<>();
  private final Map<Path, Map<String, @Nullable String>> found = new LinkedHashMap<>();

  private FileListing(Path path) {
    this.path = path;
  }

  /** Each file, with the columns that the folders below the path give it. */
  static Map<Path, Map<String, @Nullable String>> of(Path path) {
    FileListing listing = new FileListing(path);
    Path root = path;
    while (!Files.exists(root) && isGlob(root)) {
      root = requireNonNull(root.getParent());
    }
    try {
      TableFolders.refuseAround(path, root);
      List<String> pattern = new ArrayList<>();
      for (int i = root.getNameCount(); i < path.getNameCount(); i++) {
        pattern.add(path.getName(i).toString());
      }
      if (Files.isDirectory(root)) {
        listing.enter(root, pattern, Map.of());
      } else if (pattern.isEmpty()) {
        listing.found.put(root, Map.of());
      }
    } catch (IOException e) {
      throw unreadable(path, e);
    } catch (PatternSyntaxException e) {
      throw new Failure(path + " is neither a file nor a glob: " + e.getDescription());
    }
    if (listing.found.isEmpty()) {
      throw new Failure(path + (root.equals(path) ? " holds" : " matches") + " no data file");
    }
    return listing.found;
  }

  static boolean isGlob(Path path) {
    return WILDCARD.matcher(path.toString()).find();
  }

  static Failure unreadable(Path path, IOException error) {
    String cause =
        error instanceof NoSuchFileException
            ? "no such file"
            : error instanceof AccessDeniedException ? "permission denied" : error.getMessage();
    boolean known = error instanceof NoSuchFileException || error instanceof AccessDeniedException;
    return new Failure("cannot read " + (known ? error.getMessage() : path) + ": " + cause);
  }

  static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  /** With no pattern left, all that is below the folder counts. */
  private void enter(Path folder, List<String> pattern, Map<String, @Nullable String> partition)
      throws IOException {
    List<Path> entries = entries(folder);
    TableFolders.refuse(path, folder);
    Path real = folder.toRealPath();
    if (!entered.add(real)) {
      throw new Failure("cannot read " + path + ": " + folder + " is a link to a folder above it");
    }
    int stars = (int) pattern.stream().takeWhile("**"::equals).count();
    List<String> own = pattern.subList(stars, pattern.size());
    String name = own.isEmpty() ? "*" : own.get(0);
    List<String> rest = own.isEmpty() ? own : own.subList(1, own.size());
    PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + name);
    for (Path entry : entries) {
      boolean isFolder = Files.isDirectory(entry);
      String entryName = String.valueOf(entry.getFileName());
      boolean data = isData(entryName, isFolder);
      boolean matches =
          entryName.equals(name)
              || (matcher.matches(entry.getFileName()) && (data || name.startsWith("_")));
      if (matches && isFolder) {
        enter(entry, rest, with(partition, entryName));
      } else if (matches && rest.isEmpty()) {
        found.put(entry, partition);
      }
      if (stars > 0 && !own.isEmpty() && isFolder && data) {
        enter(entry, pattern, with(partition, entryName));
      }
    }
    entered.remove(real);
  }

  /** A partition column may start with an underscore. */
  private static boolean isData(String name, boolean isFolder) {
    return !name.startsWith(".")
        && (!name.startsWith("_") || (isFolder && name.contains("=")))
        && (isFolder || !NO_DATA.matcher(name).matches());
  }

  private static Map<String, @Nullable String> with(
      Map<String, @Nullable String> partition, String folder) {
    int equals = folder.indexOf('=');
    if (equals < 1) {
      return partition;
    }
    Map<String, @Nullable String> longer = new LinkedHashMap<>(partition);
    String value = folder.substring(equals + 1);
    longer.put(
        unescaped(folder.substring(0, equals)),
        value.equals(NULL_PARTITION) ? null : unescaped(value));
    return longer;
  }

  /** Unlike in a URL, a plus and a lone percent sign stand for themselves. */
  private static String unescaped(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }
}
