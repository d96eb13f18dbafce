package dev.cop4j.dist;

import dev.cop4j.cli.Main;
import dev.cop4j.cli.common.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the man pages and the completion script. */
public final class Generate {
  private Generate() {}

  /** Takes the directory to write to, the version, and the time of the release in ISO 8601. */
  public static void main(String[] args) throws IOException {
    Path target = Path.of(args[0]);
    CommandSpec cop = Main.commands(Console.system()).getCommandSpec();
    String date = args[2].substring(0, args[2].indexOf('T'));
    writePages(cop, Files.createDirectories(target.resolve("man")), args[1], date);
    Files.writeString(target.resolve("cop.bash"), Completion.script(cop));
  }

  private static void writePages(CommandSpec command, Path folder, String version, String date)
      throws IOException {
    Files.writeString(
        folder.resolve(ManPage.name(command) + ".1"), ManPage.of(command, version, date));
    for (CommandLine subcommand : command.subcommands().values()) {
      writePages(subcommand.getCommandSpec(), folder, version, date);
    }
  }
}
