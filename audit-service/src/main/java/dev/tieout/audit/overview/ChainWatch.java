package dev.tieout.audit.overview;

import dev.tieout.audit.ledger.LedgerCheck;
import dev.tieout.backend.RunLog;
import dev.tieout.core.ledger.ChainStatus;
import dev.tieout.core.ledger.Verification;
import io.quarkus.logging.Log;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Verifies the ledger in the background, once at a time, however many people look at it. */
@Singleton
final class ChainWatch {
  private static final Duration FRESH_FOR = Duration.ofMinutes(10);

  private ChainStatus status = new ChainStatus(null, null, false);

  synchronized ChainStatus status(boolean again) {
    Instant at = status.at();
    boolean stale = at == null || at.plus(FRESH_FOR).isBefore(Instant.now());
    if ((again || stale) && !status.verifying()) {
      status = new ChainStatus(status.last(), at, true);
      // A thread of its own, since a pool's would inherit the request, which ends first.
      Thread verifier = new Thread(this::verify, "ledger-verifier");
      verifier.setDaemon(true);
      verifier.start();
    }
    return status;
  }

  private void verify() {
    Verification result = null;
    try {
      result = LedgerCheck.verify(null);
    } catch (IOException | RuntimeException e) {
      Log.warnf("the ledger could not be verified: %s", RunLog.withoutData(e));
    } finally {
      end(result);
    }
  }

  private synchronized void end(@Nullable Verification result) {
    status = new ChainStatus(result, Instant.now(), false);
  }
}
