package dev.tieout.cli.ledger;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * Who may read a ledger, which holds keys and maybe values. A new one is its owner's alone. Later
 * files follow the file of entries, so a ledger that was opened to others stays so.
 */
record LedgerAccess(Path entriesFile) {

  FileChannel open(Path file, OpenOption... options) throws IOException {
    return FileChannel.open(
        file,
        Set.of(options),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(ofFiles())));
  }

  Path folder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    Path parent = requireNonNull(folder.toAbsolutePath().getParent());
    if (parent.startsWith(entriesFile.toAbsolutePath().getParent())) {
      folder(parent);
    } else {
      Files.createDirectories(parent);
    }
    String searchable = ofFiles().replaceAll("r(.).", "r$1x");
    return Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(searchable)));
  }

  private String ofFiles() throws IOException {
    return Files.exists(entriesFile)
        ? PosixFilePermissions.toString(Files.getPosixFilePermissions(entriesFile))
        : "rw-------";
  }
}
