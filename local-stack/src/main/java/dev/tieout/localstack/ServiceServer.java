package dev.tieout.localstack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * One of tieout's services.
 *
 * @param scratch its temporary folder, emptied at each start of what a killed process left
 * @param environment its settings, which stay off the command line since others can read that
 */
record ServiceServer(
    String name, List<String> command, int port, Path scratch, Map<String, String> environment)
    implements Server {
  @Override
  public ProcessBuilder launch() throws IOException {
    PathUtils.cleanDirectory(PrivateFiles.folder(scratch));
    ProcessBuilder builder = Programs.builder(new ArrayList<>(command));
    builder.command().add("-Djava.io.tmpdir=" + scratch);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    builder.environment().put("QUARKUS_HTTP_HOST", Loopback.HOST);
    builder.environment().put("QUARKUS_HTTP_PORT", Integer.toString(port));
    return builder;
  }

  @Override
  public boolean isLive() {
    return Loopback.answersOk(port, "/q/health/live");
  }

  @Override
  public boolean isReady() {
    return Loopback.answersOk(port, "/q/health/ready");
  }
}
