package dev.tieout.core.messages;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Why the API does not do what was asked, in words for the caller. */
public final class Refusal extends RuntimeException {
  private static final Map<Integer, String> TITLES =
      Map.ofEntries(
          Map.entry(400, "Bad Request"),
          Map.entry(401, "Unauthorized"),
          Map.entry(403, "Forbidden"),
          Map.entry(404, "Not Found"),
          Map.entry(405, "Method Not Allowed"),
          Map.entry(406, "Not Acceptable"),
          Map.entry(409, "Conflict"),
          Map.entry(410, "Gone"),
          Map.entry(412, "Precondition Failed"),
          Map.entry(413, "Content Too Large"),
          Map.entry(415, "Unsupported Media Type"),
          Map.entry(422, "Unprocessable Content"),
          Map.entry(429, "Too Many Requests"),
          Map.entry(500, "Internal Server Error"),
          Map.entry(502, "Bad Gateway"),
          Map.entry(503, "Service Unavailable"));

  private final int status;
  private final transient List<Problem> problems;

  /** An RFC 9457 problem document. */
  public record ProblemDocument(
      String type,
      String title,
      int status,
      String detail,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Problem> problems) {}

  public Refusal(int status, String detail) {
    this(status, detail, List.of());
  }

  public Refusal(int status, String detail, List<Problem> problems) {
    super(detail);
    this.status = status;
    this.problems = problems;
  }

  /** What the reader gives. Where it finds a parameter illegal, so is the request. */
  public static <T> T unlessValid(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }

  public int status() {
    return status;
  }

  public Map<String, String> headers() {
    String type = "application/problem+json";
    return switch (status) {
      case 401 -> Map.of("Content-Type", type, "WWW-Authenticate", "Bearer");
      case 429, 503 -> Map.of("Content-Type", type, "Retry-After", "5");
      default -> Map.of("Content-Type", type);
    };
  }

  public String body() {
    String title = TITLES.getOrDefault(status, "Error");
    String detail = requireNonNull(getMessage());
    return Json.write(new ProblemDocument("about:blank", title, status, detail, problems));
  }
}
