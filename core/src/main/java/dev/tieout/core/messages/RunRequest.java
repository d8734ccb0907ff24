package dev.tieout.core.messages;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.verdict.Parent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A checked suite, as the gateway hands it to the audit service.
 *
 * @param digest of what the client sent, to tell a repeat from a reused idempotency key
 * @param edition null for a draft, a recheck or a drill
 * @param whole whether it is what a stored suite's schedule would run
 */
public record RunRequest(
    String suite,
    List<Reconciliation> reconciliations,
    boolean drill,
    String submittedBy,
    @Nullable String idempotencyKey,
    String digest,
    @Nullable Parent parent,
    @Nullable Edition edition,
    boolean whole) {

  /** The annotations that every reconciliation has. */
  public Map<String, List<String>> sharedAnnotations() {
    Map<String, List<String>> shared = new TreeMap<>(reconciliations.get(0).annotations());
    for (Reconciliation each : reconciliations) {
      shared.keySet().retainAll(each.annotations().keySet());
      shared.replaceAll(
          (name, values) ->
              values.stream()
                  .filter(requireNonNull(each.annotations().get(name))::contains)
                  .toList());
    }
    shared
        .entrySet()
        .removeIf(
            left ->
                left.getValue().isEmpty()
                    && !left.getValue()
                        .equals(reconciliations.get(0).annotations().get(left.getKey())));
    return shared;
  }

  public RunRequest asDraft() {
    return new RunRequest(
        suite, reconciliations, drill, submittedBy, idempotencyKey, digest, parent, null, false);
  }
}
