package dev.tieout.core.messages;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Asks the audit service to run a suite that it keeps. */
public record StoredRunRequest(
    String suite,
    RunChoices choices,
    boolean drill,
    String submittedBy,
    @Nullable String idempotencyKey) {

  /** Leaves the suite's text out, so that a retry finds its run even after an edit. */
  public String digest() {
    return sha256Hex(
        Json.write(List.of(suite, drill, new TreeMap<>(choices.vars()), choices.include()))
            + Objects.toString(choices.now(), "")
            + (choices.annotations().isEmpty() ? "" : new TreeMap<>(choices.annotations())));
  }
}
