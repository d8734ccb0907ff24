package dev.tieout.gateway.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.messages.Refusal;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a browser sent from a form. A field that is absent is empty. */
record Form(Map<String, List<String>> fields) {
  private static final int SHORT_FORM_BYTES = 16 * 1024;

  static Form inQuery(RoutingContext route) {
    return decode(route.request().query() == null ? "" : route.request().query());
  }

  static Form read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(SHORT_FORM_BYTES + 1);
    if (bytes.length > SHORT_FORM_BYTES) {
      throw new Refusal(413, "the form is too large");
    }
    return of(bytes);
  }

  static Form of(byte[] body) {
    return decode(new String(body, UTF_8));
  }

  /** The same for a form that is sent twice, as by a double click, from one showing of a page. */
  @Nullable String idempotencyKey(String action) {
    return text("once").isEmpty() ? null : sha256Hex(action + fields);
  }

  /** As it was typed: a browser sends each line break as CR LF. */
  String text(String name) {
    return fields.getOrDefault(name, List.of("")).get(0).replace("\r\n", "\n");
  }

  private static Form decode(String encoded) {
    try {
      return new Form(new QueryStringDecoder(encoded, UTF_8, false).parameters());
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "the form or address is malformed");
    }
  }
}
