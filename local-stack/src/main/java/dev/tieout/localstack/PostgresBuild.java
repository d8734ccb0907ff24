package dev.tieout.localstack;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One installation of the PostgreSQL server. */
record PostgresBuild(Path bin, int majorVersion) {
  private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

  static PostgresBuild at(Path bin) throws IOException, InterruptedException {
    String printed = Programs.run(List.of(bin.resolve("postgres").toString(), "--version"));
    Matcher version = VERSION.matcher(printed);
    if (!version.find()) {
      throw new StackException("cannot tell the version of PostgreSQL in " + bin + ": " + printed);
    }
    return new PostgresBuild(bin, Integer.parseInt(version.group(1)));
  }

  /** This machine's own server builds, newest first. */
  static List<PostgresBuild> installed() throws IOException, InterruptedException {
    List<Path> packaged = new ArrayList<>();
    packaged.addAll(binFolders("/usr/lib/postgresql", "*"));
    packaged.addAll(binFolders("/usr", "pgsql-*"));
    packaged.addAll(binFolders("/opt/homebrew/opt", "postgresql*"));
    Set<Path> folders = new LinkedHashSet<>();
    for (Path server : Programs.find("postgres", packaged)) {
      folders.add(server.toRealPath().getParent());
    }
    List<PostgresBuild> builds = new ArrayList<>();
    for (Path bin : folders) {
      if (Files.isExecutable(bin.resolve("initdb"))) {
        builds.add(at(bin));
      }
    }
    builds.sort(Comparator.comparingInt(PostgresBuild::majorVersion).reversed());
    return builds;
  }

  String program(String name) {
    return bin.resolve(name).toString();
  }

  private static List<Path> binFolders(String parent, String glob) throws IOException {
    List<Path> folders = new ArrayList<>();
    if (Files.isDirectory(Path.of(parent))) {
      try (DirectoryStream<Path> versions = Files.newDirectoryStream(Path.of(parent), glob)) {
        versions.forEach(version -> folders.add(version.resolve("bin")));
      }
    }
    return folders;
  }
}
