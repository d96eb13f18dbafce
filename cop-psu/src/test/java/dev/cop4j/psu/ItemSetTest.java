package dev.cop4j.psu;

import static dev.cop4j.psu.Plain.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ItemSetTest {
  @Test
  void setsAreEqualByTheirItemsAndValues() {
    ItemSet set = ItemSet.ofStrings(List.of("b", "a", "b"));
    assertThat(set)
        .isEqualTo(ItemSet.ofValues(Map.of("a", 0L, "b", 0L)))
        .hasSameHashCodeAs(ItemSet.ofStrings(List.of("a", "b")))
        .isNotEqualTo(ItemSet.ofValues(Map.of("a", 0L, "b", 1L)))
        .isNotEqualTo(ItemSet.ofStrings(List.of("a", "c")))
        .isNotEqualTo(ItemSet.ofStrings(List.of("a")));
  }

  @Test
  void itemsAreSortedAsUnsignedBytesAndRepeatsAreCounted() {
    SplittableRandom random = new SplittableRandom(1);
    byte[] alphabet = {0, 0, 1, -1};
    for (int n : new int[] {0, 1, 2, 47, 48, 49, 50, 1000, 60_000}) {
      List<byte[]> items = new ArrayList<>();
      for (int i = 0; i < n; i++) {
        // Long common prefixes, and endings in zeros, are where a radix sort goes wrong.
        byte[] item = new byte[random.nextInt(i % 5000 == 7 ? 400_000 : 30)];
        for (int at = Math.max(0, item.length - random.nextInt(12)); at < item.length; at++) {
          item[at] = alphabet[random.nextInt(alphabet.length)];
        }
        items.add(item);
      }
      ItemSet set = ItemSet.of(items);
      assertThat(Plain.hex(set.asList())).isEqualTo(Plain.union(items, List.of()));
      assertThat(set.repeats()).isEqualTo(n - set.size());
      assertThat(set.indexOf(new byte[] {9})).isEqualTo(-1);
    }
  }

  @Test
  void aBuiltSetDoesNotChangeOrShowItsItems() {
    byte[] item = {'k'};
    ItemSet.Builder builder = ItemSet.builder().add(item);
    ItemSet set = builder.build();
    item[0] = 'x';
    set.get(0)[0] = 'y';
    builder.add("a");
    assertThat(set.asStrings()).containsExactly("k");
    assertThat(set).hasToString("ItemSet[1 items]");
  }

  @Test
  void whatCannotBeAnItemIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> ItemSet.builder().add("a\ud800"));
    assertThatIllegalArgumentException().isThrownBy(() -> ItemSet.builder().add(new byte[1 << 24]));
  }
}
