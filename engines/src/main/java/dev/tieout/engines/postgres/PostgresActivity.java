package dev.tieout.engines.postgres;

import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Sessions;
import java.sql.SQLException;
import java.time.Duration;

/** What else a PostgreSQL server is doing. */
final class PostgresActivity implements Sessions.Activity {
  private static final String WORKING =
      """
      SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'
        AND state IN ('active', 'fastpath function call') AND application_name <> 'tieout'
        AND strpos(query, '%s') = 0"""
          .formatted(MARK);

  /** The time of the last transaction says nothing of a standby that has replayed all there is. */
  private static final String OWN_LAG =
      """
      SELECT CASE WHEN NOT pg_is_in_recovery() THEN 0
        WHEN pg_last_wal_replay_lsn() >= (SELECT latest_end_lsn FROM pg_stat_wal_receiver WHERE status = 'streaming')
          AND pg_last_wal_replay_lsn() >= pg_last_wal_receive_lsn() THEN 0
        ELSE extract(epoch FROM now() - coalesce(pg_last_xact_replay_timestamp(), pg_postmaster_start_time())) END""";

  /** A lag is as of the replica's last word, so the time since then is added. */
  private static final String LAG_OF_REPLICAS =
      """
      SELECT max(extract(epoch FROM coalesce(replay_lag, '0') + greatest(now() - reply_time, '0')))
      FROM pg_stat_replication
      WHERE replay_lsn < CASE WHEN pg_is_in_recovery() THEN sent_lsn ELSE pg_current_wal_flush_lsn() END""";

  private static final String LAG_OF_SUBSCRIPTIONS =
      "SELECT max(extract(epoch FROM last_msg_receipt_time - last_msg_send_time)) FROM pg_stat_subscription";

  @Override
  public int workingSessions(Session session) throws SQLException {
    require(session, "current_setting('track_activities') = 'on'", "track_activities is off");
    requireStatistics(session);
    return session.query(WORKING, row -> row.getInt(1)).get(0);
  }

  @Override
  public Duration lag(Session session, Neighbours replicas) throws SQLException {
    requireStatistics(session);
    String greatest =
        "SELECT greatest((%s), (%s), (%s))"
            .formatted(OWN_LAG, LAG_OF_REPLICAS, LAG_OF_SUBSCRIPTIONS);
    return session
        .query(greatest, row -> Duration.ofMillis((long) (1000 * row.getDouble(1))))
        .get(0);
  }

  @Override
  public void endQueries(Session session, String mark) throws SQLException {
    session.texts(
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid()
          AND usename = session_user AND state = 'active' AND strpos(ltrim(query), '%s') = 1"""
            .formatted(mark));
  }

  /** Without the role, the views show other users' sessions as idle. */
  private static void requireStatistics(Session session) throws SQLException {
    require(
        session,
        "pg_has_role('pg_read_all_stats', 'USAGE')",
        "the user needs the role pg_read_all_stats");
  }

  private static void require(Session session, String condition, String otherwise)
      throws SQLException {
    if (!session.query("SELECT " + condition, row -> row.getBoolean(1)).get(0)) {
      throw new SQLException(otherwise);
    }
  }
}
