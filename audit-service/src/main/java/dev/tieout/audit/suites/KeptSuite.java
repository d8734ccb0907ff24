package dev.tieout.audit.suites;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.suite.Schedule;
import dev.tieout.core.suite.Timetable;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A suite as it was written. The other columns spare lists and the clock from reading it. */
@Entity
@DynamicUpdate
class KeptSuite extends PanacheEntityBase {
  @Id String name;
  String title;
  String body;
  String version;
  int reconciliations;
  @Nullable String cron;
  @Nullable String timeZone;
  @Nullable Instant nextFiring;
  String savedBy;
  Instant savedAt;

  static KeptSuite named(String name) {
    return KeptSuite.<KeptSuite>findByIdOptional(name).orElseThrow(() -> absent(name));
  }

  static Refusal absent(String name) {
    return new Refusal(404, "there is no stored suite " + name);
  }

  /** An edit that leaves the schedule alone does not lose a firing that is due. */
  void replaceWith(StoredSuite.Draft draft, Instant now) {
    Schedule schedule = draft.schedule();
    if (!Objects.equals(schedule, scheduleOf(cron, timeZone))) {
      cron = schedule == null ? null : schedule.cron();
      timeZone = schedule == null ? null : schedule.timeZone().getId();
      nextFiring = schedule == null ? null : new Timetable(schedule).after(now);
    }
    name = draft.name();
    title = draft.title();
    body = draft.text();
    version = StoredSuite.versionOf(body);
    reconciliations = draft.reconciliations().size();
    savedBy = draft.savedBy();
    savedAt = now;
  }

  Timetable timetable() {
    return new Timetable(requireNonNull(scheduleOf(cron, timeZone)));
  }

  static @Nullable Schedule scheduleOf(@Nullable String cron, @Nullable String timeZone) {
    return cron == null ? null : new Schedule(cron, ZoneId.of(requireNonNull(timeZone)));
  }
}
