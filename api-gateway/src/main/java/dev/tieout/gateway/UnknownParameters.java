package dev.tieout.gateway;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Nearest;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** A filter that is mistyped and passed over would answer another question than was asked. */
public class UnknownParameters {

  @ServerRequestFilter
  public void refuse(ResourceInfo resource, UriInfo address) {
    if (!address.getPath().startsWith("/api/")) {
      return;
    }
    Takes takes = resource.getResourceMethod().getAnnotation(Takes.class);
    List<String> lists = takes == null ? List.of() : List.of(takes.lists());
    List<String> known =
        takes == null
            ? List.of()
            : Stream.concat(Stream.of(takes.value()), lists.stream()).toList();
    address
        .getQueryParameters()
        .forEach(
            (name, values) -> {
              if (!known.contains(name)) {
                throw new Refusal(
                    400,
                    "unknown parameter "
                        + Problems.quote(name)
                        + "; this route takes "
                        + (known.isEmpty() ? "none" : String.join(", ", known))
                        + Nearest.hint(name, known));
              }
              if (values.size() > 1 && !lists.contains(name)) {
                throw new Refusal(400, "the parameter " + name + " takes one value");
              }
            });
  }
}
