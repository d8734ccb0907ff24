package dev.tieout.core.ledger;

import dev.tieout.core.ledger.StoredEntry.Link;
import dev.tieout.core.ledger.Verification.Damage;
import dev.tieout.core.ledger.Verification.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;

/** Checks a ledger in one pass, holding one entry at a time, whichever store it is in. */
public final class ChainVerifier {
  private static final Pattern HASH = Pattern.compile("[0-9a-fA-F]{64}");

  /** Where a store keeps findings. */
  public interface StoredFindings {
    /** Writes the entry's stored findings in order, and nothing if it has none. */
    void writeTo(FindingsDigest digest, Link entry) throws IOException;
  }

  /**
   * What a line shows by itself, which a store can work out ahead and on any thread.
   *
   * @param link null if the line was edited
   */
  public record Examined(StoredEntry entry, @Nullable Link link) {
    /** The reader is given only a line that has its hash, and gives null if it finds a fault. */
    public static Examined of(StoredEntry entry, Function<StoredEntry, @Nullable Link> reader) {
      try {
        Link link = entry.isUnedited() ? reader.apply(entry) : null;
        return new Examined(entry, link == null || link.findings() == null ? null : link);
      } catch (UncheckedIOException notAnEntry) {
        return new Examined(entry, null);
      }
    }
  }

  private final Iterator<Examined> entries;
  private final StoredFindings findings;
  private final Consumer<StoredEntry> sound;
  private Head head = Head.EMPTY;

  private ChainVerifier(
      Iterator<Examined> entries, StoredFindings findings, Consumer<StoredEntry> sound) {
    this.sound = sound;
    this.entries = entries;
    this.findings = findings;
  }

  /**
   * Verifies entries given in their stored order, and hands over each as soon as it is known to be
   * sound.
   *
   * @param notedHead a head noted earlier, which must still be in the chain
   */
  public static Verification verify(
      Iterator<StoredEntry> entries,
      StoredFindings findings,
      @Nullable String notedHead,
      Consumer<StoredEntry> sound)
      throws IOException {
    return verifyExamined(
        Streams.of(entries).map(entry -> Examined.of(entry, StoredEntry::link)).iterator(),
        findings,
        notedHead,
        sound);
  }

  /** The same, for a store that has examined its lines. */
  public static Verification verifyExamined(
      Iterator<Examined> entries,
      StoredFindings findings,
      @Nullable String notedHead,
      Consumer<StoredEntry> sound)
      throws IOException {
    String noted = notedHead == null ? null : parseHead(notedHead);
    ChainVerifier verifier = new ChainVerifier(entries, findings, sound);
    Damage damage = verifier.firstDamage(noted);
    return new Verification(damage == null, verifier.head.sequence(), verifier.head.hash(), damage);
  }

  /** The head in lower case. A mistyped one must not read as a damaged ledger. */
  public static String parseHead(String text) {
    if (!HASH.matcher(text).matches()) {
      throw new IllegalArgumentException("a head is 64 hexadecimal digits, not '" + text + "'");
    }
    return text.toLowerCase(Locale.ROOT);
  }

  private @Nullable Damage firstDamage(@Nullable String noted) throws IOException {
    // Every chain starts from the empty ledger's head, so that one vouches for no entry.
    boolean notedFound = noted == null || (noted.equals(head.hash()) && !entries.hasNext());
    long resembling = 0;
    while (entries.hasNext()) {
      Damage damage = advance(entries.next());
      if (damage != null) {
        return damage;
      }
      notedFound |= head.hash().equals(noted);
      resembling = noted != null && isNear(noted, head.hash()) ? head.sequence() : resembling;
    }
    return notedFound
        ? null
        : new Damage(Kind.HEAD_NOT_FOUND, head.sequence() + 1, whyNotFound(noted, resembling));
  }

  private static String whyNotFound(@Nullable String noted, long resembling) {
    if (Head.EMPTY.hash().equals(noted)) {
      return "the noted head is all zeros: the ledger then had no sound entry";
    }
    return resembling > 0
        ? "the noted head is probably mistyped: entry "
            + resembling
            + " has one that is nearly the same"
        : "no entry has the noted head. It may be mistyped, or of another ledger; if not, this ledger was cut short or rewritten";
  }

  /** Two unrelated hashes agree in about four of their digits. */
  private static boolean isNear(String noted, String hash) {
    return IntStream.range(0, hash.length())
            .filter(at -> hash.charAt(at) == noted.charAt(at))
            .count()
        >= hash.length() / 2;
  }

  private @Nullable Damage advance(Examined line) throws IOException {
    long place = head.sequence() + 1;
    Link link = line.link();
    if (link == null) {
      return new Damage(Kind.EDITED, place, "entry " + place + " was edited");
    }
    if (link.sequence() != place) {
      return misplaced(place, link.sequence());
    }
    if (!head.hash().equals(link.previous())) {
      return new Damage(
          Kind.EDITED,
          Math.max(1, place - 1),
          "entry " + place + " does not follow the one before it: one of the two was rewritten");
    }
    FindingsDigest digest = new FindingsDigest();
    findings.writeTo(digest, link);
    if (!digest.finish().equals(link.findings())) {
      return new Damage(
          Kind.FINDINGS_ALTERED,
          place,
          "the findings of entry " + place + " (run " + link.runId() + ") were altered or removed");
    }
    head = link.head();
    sound.accept(line.entry());
    return null;
  }

  private Damage misplaced(long place, long found) {
    boolean present = found < place;
    while (!present && entries.hasNext()) {
      Link later = entries.next().link();
      present = later != null && later.sequence() == place;
    }
    return present
        ? new Damage(
            Kind.REORDERED,
            place,
            "entries were reordered: entry " + found + " stands where entry " + place + " belongs")
        : new Damage(Kind.REMOVED, place, "entry " + place + " was removed");
  }
}
