package dev.tieout.core.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/**
 * An entry in its place in the chain, as the exact line of JSON that a store keeps.
 *
 * <p>The line opens with a {@code hash} member, the SHA-256 of all that follows it. Since the hash
 * covers text and not a model, no later change to the model can break a chain.
 */
public record StoredEntry(String text) {
  public static final int FORMAT = 1;

  private static final String BEFORE_HASH = "{\"hash\":\"";
  private static final String AFTER_HASH = "\",";
  private static final int HASH_END = BEFORE_HASH.length() + 64;
  private static final int BODY_START = HASH_END + AFTER_HASH.length();

  private static final Pattern OPENING =
      Pattern.compile("\\{\"hash\":\"(\\w+)\",\"format\":\\d+,\"sequence\":(\\d{1,18}),");

  private static final Pattern REPAIR =
      Pattern.compile(OPENING + "\"previous\":\"\\w+\",\"kind\":\"" + RepairEntry.KIND + "\"");

  /** The members that chain an entry, which every format keeps. */
  public record Link(
      String hash,
      int format,
      long sequence,
      String previous,
      String runId,
      FindingsDigest.Value findings) {

    public Head head() {
      return new Head(sequence, hash);
    }
  }

  /** Chains the entry to the head. The store must let nothing else append in the meantime. */
  public static StoredEntry after(Head head, Entry entry) {
    return chained(head, entry);
  }

  public static StoredEntry after(Head head, RepairEntry entry) {
    return chained(head, entry);
  }

  private static StoredEntry chained(Head head, Record entry) {
    String body =
        ("\"format\":" + FORMAT)
            + (",\"sequence\":" + (head.sequence() + 1))
            + (",\"previous\":\"" + head.hash() + "\",")
            + wellFormed(entry).substring(1);
    return new StoredEntry(BEFORE_HASH + sha256Hex(body) + AFTER_HASH + body);
  }

  /** The chain's head once this entry is its last. It reads only the opening of the line. */
  public Head head() {
    Matcher opening = OPENING.matcher(text);
    if (!opening.lookingAt()) {
      throw new UncheckedIOException(new IOException("a line of the ledger is not an entry"));
    }
    return new Head(Long.parseLong(opening.group(2)), opening.group(1));
  }

  public Link link() {
    return Json.read(text, Link.class);
  }

  /** Present unless it is a verdict. It reads only the opening of a verdict's line. */
  public Optional<RepairEntry> repair() {
    return REPAIR.matcher(text).lookingAt()
        ? Optional.of(Json.read(text, RepairEntry.class))
        : Optional.empty();
  }

  /** Its verdict. */
  public Entry entry() {
    return Json.read(text, Entry.class);
  }

  public EntryOutline outline() {
    return Json.read(text, EntryOutline.class);
  }

  public EntrySummary summary() {
    return EntrySummary.of(head(), entry());
  }

  /** Whether the line still has the hash that it was given. */
  public boolean isUnedited() {
    return text.startsWith(BEFORE_HASH)
        && text.startsWith(AFTER_HASH, HASH_END)
        && text.startsWith(sha256Hex(text.substring(BODY_START)), BEFORE_HASH.length());
  }

  // Jackson's byte writer escapes a lone surrogate, which a store could not keep as it is.
  private static String wellFormed(Record entry) {
    return new String(Uncheck.get(() -> Json.MAPPER.writeValueAsBytes(entry)), UTF_8);
  }
}
