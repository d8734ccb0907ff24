package dev.tieout.audit.runs;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.core.verdict.Status;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;

/** Queue depths, read from the database at each scrape. Every audit service gives the same. */
@Startup
@Singleton
class Backlog {
  Backlog(MeterRegistry metrics, Outbox outbox) {
    Gauge.builder("tieout.runs.running", this::runs).register(metrics);
    Gauge.builder("tieout.tasks.waiting", () -> work(Assignment.IS_WAITING)).register(metrics);
    Gauge.builder("tieout.tasks.issued", () -> work(Assignment.IS_ISSUED)).register(metrics);
    Gauge.builder("tieout.outbox.letters", outbox::size).register(metrics);
  }

  @Transactional
  long runs() {
    return Run.count("status", Status.RUNNING);
  }

  @Transactional
  long work(String condition) {
    return Assignment.count("from Assignment w where " + condition);
  }
}
