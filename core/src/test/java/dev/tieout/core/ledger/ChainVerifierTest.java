package dev.tieout.core.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tieout.core.ledger.Verification.Kind;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.RowFinding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChainVerifierTest {
  private final List<StoredEntry> chain = new ArrayList<>();
  private final Map<String, byte[]> findings = new HashMap<>();

  @BeforeEach
  void writeFourEntries() {
    for (int run = 1; run <= 4; run++) {
      append("run-" + run);
    }
  }

  @Test
  void anUntouchedChainIsIntact() throws IOException {
    assertThat(verify(null)).isEqualTo(new Verification(true, 4, hash(3), null));
  }

  @Test
  void anEntryIsOneLineThatSurvivesEncoding() {
    String text = chain.get(0).text();
    assertThat(text).doesNotContain("\n", "\0");
    assertThat(new String(text.getBytes(UTF_8), UTF_8)).isEqualTo(text);
  }

  @Test
  void aChangeToAnyCharacterOfAnEntryIsFound() throws IOException {
    String text = chain.get(3).text();
    for (int index = 0; index < text.length(); index++) {
      StringBuilder edited = new StringBuilder(text);
      edited.setCharAt(index, (char) (text.charAt(index) ^ 1));
      chain.set(3, new StoredEntry(edited.toString()));
      assertDamage(null, Kind.EDITED, 4);
    }
  }

  @Test
  void anEditWithAFreshHashBreaksTheNextLink() throws IOException {
    Entry forged = Entries.entry("run-2", "2020-01-01T00:00:00Z", chain.get(1).link().findings());
    chain.set(1, StoredEntry.after(chain.get(0).link().head(), forged));
    assertDamage(null, Kind.EDITED, 2);
  }

  @Test
  void namesARemovedEntry() throws IOException {
    chain.remove(1);
    assertDamage(null, Kind.REMOVED, 2);
  }

  @Test
  void namesTheFirstEntryOutOfOrder() throws IOException {
    Collections.swap(chain, 1, 3);
    assertDamage(null, Kind.REORDERED, 2);
  }

  @Test
  void namesTheEntryWhoseFindingsChanged() throws IOException {
    findings.put("run-3", findings.get("run-1"));
    assertDamage(null, Kind.FINDINGS_ALTERED, 3);
    findings.put("run-2", new byte[0]);
    assertDamage(null, Kind.FINDINGS_ALTERED, 2);
  }

  @Test
  void onlyANotedHeadShowsThatTheEndIsGone() throws IOException {
    String noted = hash(3);
    chain.remove(3);
    assertThat(verify(null).intact()).isTrue();
    assertDamage(noted, Kind.HEAD_NOT_FOUND, 4);
    append("another");
    assertDamage(noted, Kind.HEAD_NOT_FOUND, 5);
  }

  @Test
  void aLedgerMayGrowPastItsNotedHead() throws IOException {
    assertThat(verify(hash(1)).intact()).isTrue();
    assertThatIllegalArgumentException().isThrownBy(() -> verify("abc"));
  }

  private void append(String runId) {
    RowFinding row =
        new RowFinding(RowFinding.Kind.MISSING_IN_TARGET, Map.of("id", runId), 1, null, null, null);
    byte[] lines =
        Finding.lines(
            new FindingPage(0, "hash", List.of(row, row), List.of(), List.of(), List.of()));
    findings.put(runId, lines);
    FindingsDigest digest = new FindingsDigest();
    digest.write(lines);
    Head head = chain.isEmpty() ? Head.EMPTY : chain.get(chain.size() - 1).link().head();
    chain.add(
        StoredEntry.after(head, Entries.entry(runId, "2026-01-01T00:00:00Z", digest.finish())));
  }

  private String hash(int index) {
    return chain.get(index).link().hash();
  }

  private Verification verify(String notedHead) throws IOException {
    return ChainVerifier.verify(
        chain.iterator(),
        (digest, link) -> digest.write(findings.get(link.runId())),
        notedHead,
        entry -> {});
  }

  private void assertDamage(String notedHead, Kind kind, long entry) throws IOException {
    Verification result = verify(notedHead);
    assertThat(result.intact()).isFalse();
    assertThat(result.damage().kind()).isEqualTo(kind);
    assertThat(result.damage().entry()).isEqualTo(entry);
  }
}
