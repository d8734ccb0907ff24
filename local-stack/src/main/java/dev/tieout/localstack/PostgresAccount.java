package dev.tieout.localstack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Who runs PostgreSQL, which refuses to run as root. Each prefix replaces itself with the command
 * that follows, so the process we start is the postmaster itself.
 */
record PostgresAccount(List<String> prefix, String userId) {
  private static final String ROOT = "0";
  private static final String NOBODY = "65534";

  static PostgresAccount toRun(PostgresBuild build, Path folder)
      throws IOException, InterruptedException {
    String userId = Programs.run(List.of("id", "-u"));
    if (!userId.equals(ROOT)) {
      return new PostgresAccount(List.of(), userId);
    }
    List<PostgresAccount> candidates =
        List.of(
            new PostgresAccount(
                List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"), NOBODY),
            // For folders that only root can enter, such as its home.
            new PostgresAccount(List.of("unshare", "--user"), ROOT));
    for (PostgresAccount account : candidates) {
      account.takeOver(folder);
      List<String> canReach =
          List.of("test", "-w", folder.toString(), "-a", "-x", build.program("postgres"));
      if (Programs.succeeds(account.command(canReach))) {
        return account;
      }
    }
    throw new StackException(
        "PostgreSQL does not run as root, and no other account can reach "
            + folder
            + ". Run as an ordinary user, or choose a folder that other users can enter.");
  }

  List<String> command(List<String> command) {
    return Stream.concat(prefix.stream(), command.stream()).toList();
  }

  /** Gives this account the files that root made in the folder. */
  void takeOver(Path folder) throws IOException, InterruptedException {
    if (!prefix.isEmpty()) {
      Programs.run(List.of("chown", "-hR", userId + ":" + userId, folder.toString()));
    }
  }
}
