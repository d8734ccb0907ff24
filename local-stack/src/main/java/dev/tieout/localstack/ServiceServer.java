package dev.tieout.localstack;

import java.io.IOException;
import java.nio.file.Path;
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
    String name,
    Path jar,
    int port,
    Path scratch,
    List<String> javaOptions,
    Map<String, String> environment)
    implements Server {
  private static final int HEAP_MEGABYTES = 256;

  @Override
  public ProcessBuilder launch() throws IOException {
    PathUtils.cleanDirectory(PrivateFiles.folder(scratch));
    List<String> command = Installation.java(HEAP_MEGABYTES);
    command.add("-Djava.io.tmpdir=" + scratch);
    command.addAll(javaOptions);
    command.addAll(List.of("-jar", jar.toString()));
    ProcessBuilder builder = Programs.builder(command);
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
