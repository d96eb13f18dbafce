package dev.cop4j.cli;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.cli.common.Console;
import dev.cop4j.cli.common.OutputOptions;
import dev.cop4j.cli.table.CsvOutput;
import dev.cop4j.internal.store.AtomicFile;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Who gets a result in the clear, and where its CSV goes. */
final class ResultOptions {
  @Option(names = "--out", paramLabel = "FILE", description = "The result; - is standard output.")
  @Nullable Path out;

  @Option(
      names = "--result-to",
      paramLabel = "me|peer|both",
      description = "Who learns the result; by default me with --out, and peer without.")
  @Nullable Recipient recipient;

  @Option(
      names = "--raw",
      description = "Put no apostrophe before a cell that a spreadsheet would run.")
  boolean raw;

  @Mixin OutputOptions output = new OutputOptions();

  boolean namesRecipient() {
    return recipient != null;
  }

  Recipient recipient() {
    if (recipient == Recipient.PEER && out != null) {
      throw new BadInputException(
          "with --result-to peer there is nothing to write; leave out --out");
    }
    return Objects.requireNonNullElse(recipient, out == null ? Recipient.PEER : Recipient.ME);
  }

  /** Checks that the result can be written: to --out, or else to standard output. */
  Destination destination(Console console, boolean json, Path... inputs) throws IOException {
    CsvOutput.Formulas formulas = raw ? CsvOutput.Formulas.RAW : CsvOutput.Formulas.GUARDED;
    if (out != null && !out.toString().equals("-")) {
      return new Destination(console, output.prepare(out, inputs), formulas);
    }
    if (json) {
      throw new BadInputException("--json takes standard output; give --out FILE for the result");
    }
    return new Destination(console, null, formulas);
  }

  /** A file that has been checked, or standard output if that is null. */
  record Destination(Console console, @Nullable AtomicFile file, CsvOutput.Formulas formulas) {
    @Nullable Path path() {
      return file == null ? null : file.path();
    }

    void write(Consumer<CsvOutput> rows) throws IOException {
      if (file == null) {
        write(console.stdout(), rows);
      } else {
        file.write(
            channel -> write(new Console.Sink(Channels.newOutputStream(channel), false), rows));
      }
    }

    private void write(Console.Sink sink, Consumer<CsvOutput> rows) throws IOException {
      CsvOutput csv = new CsvOutput(sink, formulas);
      rows.accept(csv);
      csv.finish(console);
    }
  }
}
