package dev.tieout.core.schema;

import dev.tieout.core.catalog.Schema.Sequence;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Structure.Kind;
import dev.tieout.core.verdict.StructureFinding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sequences that an application draws from by name. No column tells which of their values are
 * taken, so the target's must have come as far as the source's.
 */
record SequenceComparison(List<StructureFinding> findings, List<String> unread) {
  static SequenceComparison of(Both<List<Sequence>> sequences, boolean showsValues) {
    SequenceComparison result = new SequenceComparison(new ArrayList<>(), new ArrayList<>());
    Namesakes<Sequence> named = Namesakes.of(sequences, Sequence::name);
    named.alone().source().forEach(lost -> result.add(lost, "a sequence", "none"));
    for (Both<Sequence> pair : named.pairs()) {
      Sequence source = pair.source();
      Sequence target = pair.target();
      if (source.next() == null || target.next() == null) {
        result.unread.add(source.name());
      } else if (source.next().compareTo(target.next()) * (source.rising() ? 1 : -1) > 0) {
        result.add(
            source,
            showsValues ? "next is " + source.next() : null,
            showsValues ? "next is " + target.next() : "next is a value that the source has used");
      }
    }
    return result;
  }

  private void add(Sequence sequence, @Nullable String source, String target) {
    findings.add(
        new StructureFinding(Kind.SEQUENCE_BEHIND, sequence.name(), List.of(), source, target));
  }
}
