package dev.cop4j.psu;

import static dev.cop4j.psu.Plain.SETS;
import static dev.cop4j.psu.Plain.set;
import static dev.cop4j.psu.ResultTo.BOTH;
import static dev.cop4j.psu.ResultTo.ME;
import static dev.cop4j.psu.ResultTo.PEER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cop4j.Session;
import dev.cop4j.error.BadFileException;
import dev.cop4j.psu.SetPrecomputation.Role;
import dev.cop4j.store.CopFile;
import dev.cop4j.testing.TwoParties;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetFileTest {
  @TempDir Path directory;

  private Path file(String role) {
    return directory.resolve(role + ".cop");
  }

  private void precompute(SetMethod method) throws IOException {
    try (TwoParties parties = TwoParties.open()) {
      var halves =
          parties.run(
              s -> SETS.withMethod(method).precompute(s, Role.SENDER, 20, 30),
              s -> SETS.precompute(s, Role.RECEIVER, 30, 20));
      SetFile.create(file("sender")).write(halves.first());
      SetFile.create(file("receiver")).write(halves.second());
      assertThat(halves.first().description().spent()).isTrue();
    }
  }

  private void assertUnionSpendsTheFiles(int senderSize) throws IOException {
    try (SetFile sender = SetFile.open(file("sender"));
        SetFile receiver = SetFile.open(file("receiver"));
        TwoParties parties = TwoParties.open(TwoParties.seeded(3), TwoParties.seeded(4))) {
      SetOperations sending = SetOperations.spending(sender.load());
      var results =
          parties.run(
              s -> sending.union(s, set(0, senderSize), BOTH),
              s -> SetOperations.spending(receiver.load()).union(s, set(5, 35), BOTH));
      assertThat(results.first().value().get().asStrings()).isEqualTo(set(0, 35).asStrings());
      assertThatIllegalStateException()
          .isThrownBy(() -> sending.count(parties.first(), set(0, 1), PEER));
    }
    for (String role : List.of("sender", "receiver")) {
      assertThat(SetFile.describe(file(role)).spent()).isTrue();
      assertThat(Files.size(file(role))).isLessThan(300);
      assertThatThrownBy(() -> SetFile.open(file(role))).hasMessageContaining("is spent");
    }
  }

  @ParameterizedTest
  @CsvSource({"GMR21, 20", "GMR21, 7", "JSZ22_R, 20", "JSZ22_R, 7"})
  void aStoredPhaseServesSetsWithinItsBoundsOnce(SetMethod method, int senderSize)
      throws IOException {
    precompute(method);
    UUID id = SetFile.describe(file("sender")).id();
    assertThat(SetFile.describe(file("receiver")))
        .isEqualTo(new SetPrecomputation.Description(Role.RECEIVER, id, method, 30, 20, false));
    assertUnionSpendsTheFiles(senderSize);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gmr21", "jsz22-r"})
  void filesOfVersionOneStillWork(String method) throws IOException {
    for (String role : List.of("sender", "receiver")) {
      try (InputStream in =
          SetFileTest.class.getResourceAsStream(method + "-" + role + "-v1.cop")) {
        Files.copy(in, file(role));
      }
    }
    assertUnionSpendsTheFiles(20);
  }

  @Test
  void aRunThatIsRefusedSpendsNothing() throws IOException {
    precompute(SetMethod.AUTO);
    try (SetFile sender = SetFile.open(file("sender"));
        TwoParties parties = TwoParties.open()) {
      SetOperations sets = SetOperations.spending(sender.load());
      Session session = parties.first();
      assertThatThrownBy(() -> SetFile.open(file("sender"))).hasMessageContaining("in use");
      assertThatThrownBy(() -> sets.union(session, set(0, 21), PEER))
          .hasMessageContaining("at most 20");
      assertThatThrownBy(() -> sets.union(session, set(0, 2), ME))
          .hasMessageContaining("to the receiver");
      assertThatThrownBy(() -> sets.sumPeerValues(session, set(0, 2), ME))
          .hasMessageContaining("sender's");
      assertThatIllegalStateException()
          .isThrownBy(() -> SetFile.create(file("copy")).write(sender.load()));
      var thrown =
          parties.failures(s -> sets.union(s, set(0, 2), PEER), s -> SETS.union(s, set(0, 2), ME));
      assertThat(thrown.second()).hasMessageContaining("differ in the precomputation");
    }
    assertUnionSpendsTheFiles(20);
  }

  @Test
  void aDamagedOrMistakenFileIsNamed() throws IOException {
    precompute(SetMethod.AUTO);
    assertThatThrownBy(() -> CopFile.open(file("sender")))
        .hasMessageContaining("is a precomputed set operation");
    byte[] bytes = Files.readAllBytes(file("sender"));
    bytes[bytes.length - 1] ^= 1;
    try (SetFile damaged = SetFile.open(Files.write(file("sender"), bytes))) {
      assertThatThrownBy(damaged::load)
          .isInstanceOf(BadFileException.class)
          .hasMessageContaining("checksum");
    }
  }
}
