package dev.tieout.audit.overview;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerCheck;
import dev.tieout.backend.RunLog;
import dev.tieout.core.ledger.ChainStatus;
import dev.tieout.core.ledger.Verification;
import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Verifies the ledger in the background, once at a time, however many people look at it. */
@Singleton
final class ChainWatch {
  private static final Duration FRESH_FOR = Duration.ofMinutes(10);

  @Inject DatabaseLedger ledger;

  private @Nullable Verification last;
  private @Nullable Instant at;
  private volatile boolean verifying;

  synchronized ChainStatus status(boolean again) {
    if (again || at == null || at.plus(FRESH_FOR).isBefore(Instant.now())) {
      verifying = true;
    }
    return new ChainStatus(
        last,
        at,
        verifying,
        Math.max(0, ledger.lastSequence() - (last == null ? 0 : last.entries())));
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  void verifyIfAsked() {
    if (!verifying) {
      return;
    }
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
    last = result;
    at = Instant.now();
    verifying = false;
  }
}
