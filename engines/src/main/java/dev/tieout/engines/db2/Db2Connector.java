package dev.tieout.engines.db2;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Objects;

/** Reaches Db2 on Linux, UNIX or Windows. */
public final class Db2Connector extends Connector<Database.Db2> {

  public Db2Connector() {
    super(Database.Db2.class, "db2", "com.ibm.db2.jcc.DB2Driver", "com.ibm.db2:jcc");
  }

  @Override
  protected Dialect dialect() {
    return new Db2Dialect();
  }

  @Override
  protected Endpoint endpoint(Database.Db2 block, boolean writable) {
    String address =
        Endpoint.hostAndPort(block.host(), block.port()) + "/" + name("database", block.database());
    return at(
        address,
        "jdbc:db2://" + address,
        new DriverSettings()
            .set("user", block.username())
            .set("password", block.password())
            .set("sslConnection", String.valueOf(block.security() != null))
            .set("sslCertLocation", Objects.toString(block.sslServerCertificateFile(), null))
            .set("clientProgramName", "tieout")
            .set("retrieveMessagesFromServerOnGetMessage", "true")
            .with(block.params()));
  }
}
