package dev.tieout.cli.gateway;

import dev.tieout.report.html.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call to a route under {@code /api/v1}. One with a body is a POST. */
record Request(String route, Map<String, String> headers, @Nullable String body) {

  static Request get(String route) {
    return new Request(route, Map.of("Accept", "application/json"), null);
  }

  static Request post(String route, String yaml) {
    return new Request(
        route, Map.of("Accept", "application/json", "Content-Type", "application/yaml"), yaml);
  }

  /** Leaves out a parameter that is null. */
  Request parameter(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    String separator = route.contains("?") ? "&" : "?";
    return new Request(
        route + separator + name + "=" + Link.encode(value.toString()), headers, body);
  }

  Request parameters(String name, List<String> values) {
    Request request = this;
    for (String value : values) {
      request = request.parameter(name, value);
    }
    return request;
  }

  Request header(String name, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(name, value);
    return new Request(route, all, body);
  }
}
