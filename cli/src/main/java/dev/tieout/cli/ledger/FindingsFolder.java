package dev.tieout.cli.ledger;

import dev.tieout.core.ledger.FindingsDigest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Files of findings, each named for its digest, so that equal findings are stored once. */
record FindingsFolder(Path folder) {
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");

  Path fileOf(FindingsDigest.Value findings) throws IOException {
    if (!DIGEST.matcher(findings.digest()).matches()) {
      throw new IOException("an entry's digest of findings is not a SHA-256");
    }
    return folder.resolve(findings.digest() + ".jsonl");
  }

  /** Copies what is stored under the digest, which is nothing if the file is gone. */
  void copy(FindingsDigest.Value findings, OutputStream out) throws IOException {
    if (findings.count() > 0 && Files.exists(fileOf(findings))) {
      Files.copy(fileOf(findings), out);
    }
  }

  /** Opens findings once they are known to be the ones that the entry recorded. */
  InputStream open(FindingsDigest.Value findings) throws IOException {
    FindingsDigest digest = new FindingsDigest();
    copy(findings, digest);
    if (!digest.finish().equals(findings)) {
      throw new IOException(fileOf(findings) + " was altered or removed");
    }
    return Files.newInputStream(fileOf(findings));
  }
}
