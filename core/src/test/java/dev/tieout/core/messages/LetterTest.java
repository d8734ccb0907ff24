package dev.tieout.core.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.tieout.core.connection.ConnectionPolicy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LetterTest {
  private static final WorkId WORK = new WorkId("run", 3, "digest", "0.1");

  @Test
  void opensAsItWasWritten() {
    for (Message message :
        List.of(
            new Message.DescribeConnections(),
            new Message.ConnectionsDescribed(
                Map.of("shop", new ConnectionPolicy(4, false, true, false, false, false)),
                List.of()),
            new Message.PlanFailed(WORK, "no such table \0 é"),
            new Message.Overdue(WORK, 2),
            new Message.Stop(WORK))) {
      assertThat(Letter.open(Letter.of(message).body())).isEqualTo(message);
    }
  }

  @Test
  void keepsOneReconciliationInOrder() {
    Letter heartbeat = Letter.of(new Message.Heartbeat(WORK, "a", 0, List.of()));
    Letter overdue = Letter.of(new Message.Overdue(WorkId.planning("run", 3), 1));

    assertThat(overdue.topic()).isEqualTo(heartbeat.topic());
    assertThat(overdue.key()).isEqualTo(heartbeat.key());
    assertThat(heartbeat.topic().kafkaName()).isEqualTo("tieout.segment-results");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "not json",
        "{\"version\":2}",
        "{\"version\":2,\"message\":{\"type\":\"unheard_of\"}}",
        "{\"version\":2,\"message\":{\"type\":\"describe_connections\",\"unheard_of\":1}}",
        "{\"version\":1,\"message\":{\"type\":\"describe_connections\"}}"
      })
  void refusesWhatItCannotRead(String body) {
    assertThatRuntimeException().isThrownBy(() -> Letter.open(body));
  }

  @Test
  void workThatIsNotUnderstoodWholeIsAnsweredWithAFailure() {
    WorkId work = WorkId.planning("run", 0);
    String body =
        Letter.of(new Message.PlanRequest(work, null, true, 0, false, null, null, null)).body();
    String later = body.replace("\"drill\"", "\"only_on\":1,\"drill\"");

    assertThat(Letter.open(body)).isInstanceOf(Message.PlanRequest.class);
    assertThatRuntimeException().isThrownBy(() -> Letter.open(later));
    assertThat(Letter.refusalOf(later))
        .get()
        .isInstanceOfSatisfying(
            Message.PlanFailed.class, failed -> assertThat(failed.work()).isEqualTo(work));
    assertThat(Letter.refusalOf(Letter.of(new Message.PlanFailed(work, "")).body())).isEmpty();
    assertThat(Letter.refusalOf("not json")).isEmpty();
  }
}
