package dev.tieout.core.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.tieout.core.suite.ConnectionPolicy;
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
                Map.of("shop", new ConnectionPolicy(4, false, true, false, false))),
            new Message.PlanFailed(WORK, "no such table \0 é"),
            new Message.Overdue(WORK, 2),
            new Message.Stop(WORK))) {
      assertThat(Letter.open(Letter.of(message).body())).isEqualTo(message);
    }
  }

  @Test
  void keepsOneReconciliationInOrder() {
    Letter heartbeat = Letter.of(new Message.Heartbeat(WORK));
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
        "{\"version\":1}",
        "{\"version\":1,\"message\":{\"type\":\"unheard_of\"}}",
        "{\"version\":2,\"message\":{\"type\":\"describe_connections\"}}"
      })
  void refusesWhatItCannotRead(String body) {
    assertThatRuntimeException().isThrownBy(() -> Letter.open(body));
  }
}
