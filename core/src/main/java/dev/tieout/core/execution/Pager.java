package dev.tieout.core.execution;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.StructureFinding;
import dev.tieout.core.verdict.Suspect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers one task's findings into pages that each fit a message. */
final class Pager {
  /** A character takes up to six bytes in JSON, so a page stays under half a megabyte. */
  private static final int PAGE_CHARACTERS = 80_000;

  private static final int CHARACTERS_PER_FINDING = 16;

  private final Consumer<FindingPage> consumer;
  private final boolean wanted;
  private final String layer;
  private List<RowFinding> rows = new ArrayList<>();
  private List<GroupFinding> groups = new ArrayList<>();
  private List<StructureFinding> structure = new ArrayList<>();
  private List<Suspect> suspects = new ArrayList<>();
  private int characters;
  private int pages;

  Pager(Consumer<FindingPage> consumer, boolean wanted, String layer) {
    this.consumer = consumer;
    this.wanted = wanted;
    this.layer = layer;
  }

  boolean wantsFindings() {
    return wanted;
  }

  void add(RowFinding row) {
    if (wanted) {
      rows.add(row);
      int size = size(row.key()) + length(row.accepted());
      for (String column : requireNonNullElse(row.columns(), List.<String>of())) {
        size += 2 * column.length() + 1;
      }
      if (row.values() != null) {
        for (RowFinding.Values values : row.values().values()) {
          size += length(values.source()) + length(values.target()) + 4;
        }
      }
      grow(size);
    }
  }

  void add(GroupFinding group) {
    if (wanted) {
      groups.add(group);
      grow(size(group.key()) + size(group.source()) + size(group.target()) + size(group.diff()));
    }
  }

  void add(StructureFinding finding) {
    structure.add(finding);
    grow(finding.toString().length());
  }

  void add(Suspect suspect) {
    suspects.add(suspect);
    grow(suspect.key().stream().mapToInt(Pager::length).sum() + suspect.key().size());
  }

  /** Sends what is left, and returns how many pages there were. */
  int finish() {
    if (characters > 0) {
      consumer.accept(new FindingPage(pages++, layer, rows, groups, structure, suspects));
      structure = new ArrayList<>();
      suspects = new ArrayList<>();
      rows = new ArrayList<>();
      groups = new ArrayList<>();
      characters = 0;
    }
    return pages;
  }

  private void grow(int size) {
    characters += size + CHARACTERS_PER_FINDING;
    if (characters >= PAGE_CHARACTERS) {
      finish();
    }
  }

  private static int size(Map<String, @Nullable String> texts) {
    int size = 0;
    for (Map.Entry<String, @Nullable String> entry : texts.entrySet()) {
      size += entry.getKey().length() + length(entry.getValue()) + 1;
    }
    return size;
  }

  private static int length(@Nullable String text) {
    return text == null ? 1 : text.length();
  }
}
