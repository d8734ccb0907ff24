package dev.tieout.core.suite.edition;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a suite's own text says. The ledger has definitions with their variables filled in, so this
 * is what tells an edit from a run with other variables or another {@code include}.
 *
 * @param file its name without the folder; empty for a stored suite
 * @param names all of its reconciliations; null where variables decide what they are called
 * @param wordings of the reconciliations that run
 */
public record Edition(String file, @Nullable List<String> names, Map<String, Wording> wordings) {

  /**
   * One ledger entry's share of it.
   *
   * @param draft the run was of no suite that anyone keeps, and has no other part
   * @param names in the run's first entry only
   */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Stamp(
      boolean draft,
      @Nullable String file,
      @Nullable Wording wording,
      @Nullable List<String> names) {
    public static final Stamp DRAFT = new Stamp(true, null, null, null);
  }

  public static Stamp stamp(@Nullable Edition edition, int position, String reconciliation) {
    return edition == null
        ? Stamp.DRAFT
        : new Stamp(
            false,
            edition.file,
            edition.wordings.get(reconciliation),
            position == 0 ? edition.names : null);
  }
}
