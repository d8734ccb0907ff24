package dev.tieout.cli;

import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.DIFFERS;
import static dev.tieout.cli.Session.SAME;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
  @TempDir Path folder;

  @Test
  void showRepeatsARunsDocument() {
    Session session = new Session(folder);
    String document = session.run(DATABASES + DIFFERS + SAME, "-o", "html").exits(1).out();
    assertThat(document).startsWith("<!DOCTYPE html>").contains("3 rows differ", "5 rows match");
    assertThat(session.withLedger("show", "latest", "-o", "html").exits(0).out())
        .isEqualTo(document);
  }

  @Test
  void theSignOffReportFollowsTheChain() throws IOException {
    Session session = new Session(folder);
    session.run(DATABASES + DIFFERS + SAME).exits(1);
    assertThat(session.withLedger("ledger", "report", "--suite", "suite").exits(0).out())
        .contains("1 of 2 tables ended the period with a pass", ">verified<");
    assertThat(session.withLedger("ledger", "report", "--suite", "suit").exits(3).err())
        .contains("no suite 'suit'; it has suite");

    Path entries = folder.resolve("ledger/entries.jsonl");
    Files.writeString(entries, Files.readString(entries).replace("mismatched", "passed"));
    assertThat(session.withLedger("ledger", "report", "--suite", "suite").exits(1).out())
        .contains("The ledger is damaged");
  }
}
