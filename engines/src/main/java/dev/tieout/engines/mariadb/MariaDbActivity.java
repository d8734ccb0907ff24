package dev.tieout.engines.mariadb;

import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Sessions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What else a MariaDB or MySQL server is doing. */
final class MariaDbActivity implements Sessions.Activity {
  private static final int SYNTAX_ERROR = 1064;
  private static final int UNKNOWN_SESSION = 1094;
  private static final String AT_WORK =
      " FROM information_schema.PROCESSLIST WHERE COMMAND IN ('Query', 'Execute') AND ID <> CONNECTION_ID()";

  private record Replica(String host, int port) {}

  @Override
  public int workingSessions(Session session) throws SQLException {
    // This needs PROCESS, without which the list of sessions would leave out other users'.
    session.texts("SELECT 1 FROM information_schema.INNODB_CMP");
    String others = " AND USER <> 'system user' AND INFO NOT LIKE '" + MARK + "%'";
    return session.query("SELECT COUNT(*)" + AT_WORK + others, row -> row.getInt(1)).get(0);
  }

  /** A source does not know how far its replicas have come, so each is asked. */
  @Override
  public Duration lag(Session session, Neighbours replicas) throws SQLException {
    List<Duration> lags = new ArrayList<>(List.of(ownLag(session)));
    for (Replica replica :
        show(
            session,
            List.of("SLAVE HOSTS", "REPLICAS"),
            row -> new Replica(row.getString("Host"), row.getInt("Port")))) {
      // One with no port only reads the log, as a backup does.
      if (replica.port() > 0) {
        if (replica.host().isEmpty()) {
          throw new SQLException("a replica does not say where it is; set its report_host");
        }
        lags.add(replicas.ask(replica.host(), replica.port(), MariaDbActivity::lagOfReplica));
      }
    }
    return Collections.max(lags);
  }

  @Override
  public void endQueries(Session session, String mark) throws SQLException {
    String own = " AND USER = SUBSTRING_INDEX(USER(), '@', 1) AND LOCATE('" + mark + "', INFO) = 1";
    for (long id : session.query("SELECT ID" + AT_WORK + own, row -> row.getLong(1))) {
      try {
        session.execute("KILL " + id);
      } catch (SQLException e) {
        if (e.getErrorCode() != UNKNOWN_SESSION) {
          throw e;
        }
      }
    }
  }

  private static Duration ownLag(Session session) throws SQLException {
    return lagBySource(session).stream().max(Comparator.naturalOrder()).orElse(Duration.ZERO);
  }

  private static Duration lagOfReplica(Session session) throws SQLException {
    return lagBySource(session).stream()
        .max(Comparator.naturalOrder())
        .orElseThrow(
            () ->
                new SQLException(
                    "that server is no replica; set the replica's report_host and report_port"));
  }

  private static List<Duration> lagBySource(Session session) throws SQLException {
    return show(
        session,
        List.of("ALL SLAVES STATUS", "REPLICA STATUS", "SLAVE STATUS"),
        MariaDbActivity::secondsBehind);
  }

  private static Duration secondsBehind(ResultSet row) throws SQLException {
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      if (row.getMetaData().getColumnLabel(column).startsWith("Seconds_Behind_")) {
        long seconds = row.getLong(column);
        return row.wasNull() ? STOPPED : Duration.ofSeconds(seconds);
      }
    }
    throw new SQLException("the server does not say how far it is behind");
  }

  /** By the first of the spellings that this version knows. */
  private static <T> List<T> show(
      Session session, List<String> spellings, Session.RowReader<T> reader) throws SQLException {
    try {
      return session.query("SHOW " + spellings.get(0), reader);
    } catch (SQLException e) {
      if (e.getErrorCode() != SYNTAX_ERROR || spellings.size() == 1) {
        throw e;
      }
      return show(session, spellings.subList(1, spellings.size()), reader);
    }
  }
}
