package dev.cop4j.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cop4j.psu.ItemSet;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PsuTaskTest {
  @Test
  void theCheckNoticesAMissingAndAStrayItem() throws IOException {
    byte[] list = "cabc".getBytes(UTF_8);
    PsuTask.verify(list, 1, ItemSet.ofStrings(List.of("a", "b", "c")));
    assertThatThrownBy(() -> PsuTask.verify(list, 1, ItemSet.ofStrings(List.of("a", "b"))))
        .hasMessageContaining("lacks 1");
    assertThatThrownBy(
            () -> PsuTask.verify(list, 1, ItemSet.ofStrings(List.of("a", "b", "c", "d"))))
        .hasMessageContaining("item 3");
  }
}
