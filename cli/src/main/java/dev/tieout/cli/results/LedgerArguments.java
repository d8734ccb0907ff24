package dev.tieout.cli.results;

import dev.tieout.cli.gateway.Gateway;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.failure.Cancellation;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where runs are recorded: in a folder, or by the services behind a gateway. */
public final class LedgerArguments {
  private static final String TOKEN = "TIEOUT_TOKEN";
  private static final int HIGHEST_PORT = 65_535;

  @Option(
      names = "--ledger",
      paramLabel = "DIR",
      description = "The ledger's folder. Default: .tieout.")
  @Nullable Path folder;

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "Work through this gateway, with the token in " + TOKEN + ".")
  @Nullable String server;

  public boolean isRemote() {
    return server != null;
  }

  public Path folder() {
    return Objects.requireNonNullElse(folder, Path.of(".tieout"));
  }

  /** For checking a command's output files, none of which may replace the ledger's entries. */
  public OutputFiles outputs() {
    return new OutputFiles().protect(folder().resolve("entries.jsonl"));
  }

  /** A folder must hold a ledger: a mistyped name is not to pass for an empty, intact one. */
  public Ledger forReading(Terminal terminal) {
    if (isRemote()) {
      return gateway(terminal, new Cancellation());
    }
    FolderLedger ledger = new FolderLedger(folder(), terminal::warn);
    if (!ledger.exists()) {
      throw new CommandRefused(
          "there is no ledger in " + folder() + "; `run` makes one, and --ledger names another");
    }
    return ledger;
  }

  /** Makes the folder's ledger if there is none, and refuses one that takes no entries. */
  public FolderLedger forWriting(Terminal terminal) {
    FolderLedger ledger = new FolderLedger(folder(), terminal::warn);
    try {
      ledger.prepare();
    } catch (IOException e) {
      throw new CommandRefused(
          "cannot write to the ledger in "
              + folder()
              + ": "
              + ErrorText.describe(e)
              + "; --ledger names another");
    }
    return ledger;
  }

  /** For a command that reads a gateway's run and records in a folder, where the run is. */
  public LedgerArguments withoutFolderIfRemote() {
    LedgerArguments remote = new LedgerArguments();
    remote.server = server;
    return isRemote() ? remote : this;
  }

  public Gateway gateway(Terminal terminal, Cancellation cancellation) {
    if (folder != null) {
      throw new CommandRefused(
          "--ledger cannot go with --server: the services keep their own ledger");
    }
    URI address = address(Objects.requireNonNull(server));
    String token = terminal.environment().getOrDefault(TOKEN, "").strip();
    if (token.isEmpty()) {
      throw new CommandRefused("--server needs an access token in " + TOKEN);
    }
    if (!token.matches("\\p{Graph}+")) {
      throw new CommandRefused(TOKEN + " holds a space or another character that no token has");
    }
    return new Gateway(address, token, cancellation);
  }

  /** The words that make another command read the same ledger. */
  public List<String> words() {
    if (server != null) {
      return List.of("--server", server);
    }
    return folder == null ? List.of() : List.of("--ledger", folder.toString());
  }

  // The text is not repeated in the message, as it may hold a password.
  private static URI address(String text) {
    CommandRefused refusal =
        new CommandRefused(
            "--server takes a URL such as http://127.0.0.1:8080, with no user, password or query");
    try {
      URI address = new URI(text.replaceFirst("(/api/v1)?/*$", ""));
      if (!("http".equalsIgnoreCase(address.getScheme())
              || "https".equalsIgnoreCase(address.getScheme()))
          || address.getHost() == null
          || address.getPort() > HIGHEST_PORT
          || address.getUserInfo() != null
          || address.getQuery() != null
          || address.getFragment() != null) {
        throw refusal;
      }
      return address;
    } catch (URISyntaxException e) {
      throw refusal;
    }
  }
}
