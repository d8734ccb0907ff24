package dev.tieout.audit.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.backend.RunLog;
import io.quarkus.logging.Log;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** An answer that is written while it is read from the database. */
@FunctionalInterface
public interface Streamed {
  void writeTo(Writer out) throws IOException;

  /** A failure part-way breaks the connection, so that half an answer never looks whole. */
  static Response answer(RoutingContext route, String type, Streamed body) {
    StreamingOutput output =
        bytes -> {
          try {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            body.writeTo(out);
            out.flush();
          } catch (IOException | RuntimeException e) {
            route.response().reset();
            Log.warnf("an answer broke off: %s", RunLog.withoutData(e));
          }
        };
    return Response.ok(output, type).build();
  }
}
