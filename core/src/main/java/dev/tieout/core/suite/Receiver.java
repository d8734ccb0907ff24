package dev.tieout.core.suite;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A webhook that the operator's file names under {@code notify}. */
public record Receiver(
    @Key(value = "Where alerts are posted.", required = true) Secret url,
    @Key(value = "The shape of the message.", fallback = "json") Format format,
    @Key("What to be told of; everything by default.") List<Occasion> statuses,
    @Key(
            value = "To be told only of reconciliations with these annotations.",
            pairs = {"name", "values"})
        Map<String, List<String>> annotations) {
  private static final int ID_LENGTH = 16;

  /** The shape of an alert. */
  public enum Format implements Labelled {
    SLACK,
    JSON
  }

  /** What an alert can be about. */
  public enum Occasion implements Labelled {
    MISMATCHED,
    FAILED,
    RECOVERED,
    SKIPPED
  }

  /** What a service that does not hold the URL may know of a receiver. */
  public record Subscription(
      String receiver,
      Format format,
      List<Occasion> statuses,
      @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, List<String>> annotations) {
    /**
     * Whether the terms of an entry hold each of its names, with one of the values if it lists any.
     */
    public boolean selects(Set<String> terms) {
      return annotations.entrySet().stream()
          .allMatch(
              wanted ->
                  wanted.getValue().isEmpty()
                      ? terms.contains(wanted.getKey())
                      : wanted.getValue().stream()
                          .anyMatch(value -> terms.contains(wanted.getKey() + "=" + value)));
    }
  }

  /** Stays the same when the operator's list is reordered, and does not give the URL away. */
  public String id() {
    return sha256Hex(format + " " + url.reveal().strip()).substring(0, ID_LENGTH);
  }

  public Subscription subscription() {
    return new Subscription(
        id(), format, statuses.isEmpty() ? List.of(Occasion.values()) : statuses, annotations);
  }
}
