package dev.cop4j.bench.mpc4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.cop4j.Ring;
import dev.cop4j.bench.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BenchmarkFileTest {
  private static final String FILE =
      """
      pto_type = ROSN
      # The parties.
      server_name = left
      server_ip = 127.0.0.1
      server_port = 19002
      client_name = right
      rosn_pto_name = LLL24_NET
      log_data_size = 8, 10
      mode_code = 1
      log_total_byte_length = 13,14
      """;

  @TempDir Path directory;

  private BenchmarkFile read(byte[] bytes) throws IOException {
    return BenchmarkFile.read(Files.write(directory.resolve("a.conf"), bytes));
  }

  /** Of two values for a key, the later holds. */
  private BenchmarkFile with(String lines) throws IOException {
    return read((FILE + lines.replace(';', '\n')).getBytes(UTF_8));
  }

  private static List<String> sizes(BenchmarkFile file) {
    return file.jobs(null, null).stream()
        .map(job -> job.n() + "x" + Ring.parse(job.ring()).bitsPerColumn() / 8)
        .toList();
  }

  @Test
  void eachModeGivesItsSizes() throws IOException {
    assertThat(sizes(with(""))).containsExactly("256x32", "256x64", "1024x16");
    String widths = "log_payload_size = 3,5;log_max_total = 13;mode_code = ";
    assertThat(sizes(with(widths + 2))).containsExactly("256x8", "1024x8", "256x32");
    assertThat(sizes(with(widths + 3)))
        .containsExactly("256x32", "256x64", "1024x16", "256x8", "1024x8");
  }

  @ParameterizedTest
  @CsvSource({
    "silent_cot = TRUE, network, , silent",
    "rosn_pto_name = GMR21_FLAT_NET, gmr21, , iknp",
    "rosn_pto_name = MS13_NET, ms13, , iknp",
    "rosn_pto_name = PRRS24_OPRF, wprf, , silent",
    "rosn_pto_name = LLL24_CST, matrix, 32, iknp",
    "rosn_pto_name = LLL24_CST;decomposer_type = CGP20, matrix-out-inside, 32, iknp",
    "rosn_pto_name = CGP20_CST;decompose_t = 16, cgp20, 16, iknp"
  })
  void namesBecomeOurs(String lines, String protocol, Integer block, String ot) throws IOException {
    assertThat(with(lines).jobs(2, 0).get(0))
        .extracting(Job::protocol, Job::block, Job::ot, Job::runs)
        .containsExactly(protocol, block, ot, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pto_type = PSI | pto_type is PSI, which cop4j lacks",
        "rosn_pto_name = NEW_NET | NEW_NET, which cop4j lacks",
        "log_data_size = | log_data_size is missing",
        "log_data_size = 8 10 | not '8 10'",
        "log_data_size = 8,,10 | not ''",
        "log_data_size = 29 | from 0 to 28",
        "log_data_size = 12 | no size is left",
        "log_total_byte_length = 40 | rows of 2^32 bytes",
        "mode_code = 2 | log_payload_size is missing",
        "silent_cot = yes | must be true or false",
        "rosn_pto_name = LLL24_CST;decompose_t = 24 | power of two",
        "save_path = C:\\users | backslash"
      })
  void aBadValueIsNamed(String lines, String cause) {
    assertThatThrownBy(() -> with(lines))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("a.conf", cause);
  }

  @Test
  void aUnionPairsTheSizesOfItsSets() throws IOException {
    String union =
        "pto_type = OO_PSU;psu_pto_name = JSZ22_SFC;element_byte_length = 8;"
            + "server_log_set_size = 4,6;client_log_set_size = 4,3;";
    assertThat(with(union + "rosn_type = GMR21_NET").jobs(1, 0))
        .extracting(Job::task, Job::method, Job::protocol, Job::ring, Job::n, Job::receiverN)
        .containsExactly(
            tuple("psu", "jsz22-r", "gmr21", "xor64", 16, 16),
            tuple("psu", "jsz22-r", "gmr21", "xor64", 64, 8));
    assertThat(with(union).hasOneThread()).isTrue();
    assertThat(with(union + "parallel = true").hasOneThread()).isFalse();
    assertThatThrownBy(() -> with(union + "client_log_set_size = 4"))
        .hasMessageContaining("length");
    assertThatThrownBy(() -> with(union + "psu_pto_name = ZCL23_PKE"))
        .hasMessageContaining("ZCL23_PKE, which cop4j lacks");
  }

  @Test
  void whatHasNoEffectIsReported() throws IOException {
    assertThat(with("").remarks()).isEmpty();
    assertThat(with("rosn_pto_name = PRRS24_OPRF;silent_cot = true").remarks()).isEmpty();
    assertThat(with("rosn_pto_name = PRRS24_OPRF").remarks())
        .singleElement()
        .asString()
        .contains("silent OT");
    assertThat(with("robust_rpc = true;silentcot = true;decompose_t = 16").remarks())
        .singleElement()
        .asString()
        .endsWith("decompose_t, robust_rpc, silentcot");
    assertThat(with("rosn_pto_name = CGP20_CST;save_path = temp").remarks()).hasSize(2);
  }

  @Test
  void aPartyIsFoundByItsName() throws IOException {
    BenchmarkFile file = with("");
    assertThat(file.isServer("left")).isTrue();
    assertThat(file.isServer("right")).isFalse();
    assertThat(file.serverAddress().getPort()).isEqualTo(19002);
    assertThatThrownBy(() -> file.isServer("server")).hasMessageContaining("left and right");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileFromWindowsReadsTheSame(String encoding) throws IOException {
    byte[] bytes = ("\uFEFF" + FILE.replace("\n", " \r\n")).getBytes(encoding);
    assertThat(read(bytes).jobs(1, 1)).isEqualTo(with("").jobs(1, 1));
  }
}
