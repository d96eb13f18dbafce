package dev.cop4j.dist;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * The completion script for bash and zsh. picocli writes it, from a copy of the commands that
 * avoids its faults: it mixes up the values of options that share a label, offers an enum's values
 * in capitals, and leaves out negated flags.
 */
final class Completion {
  private Completion() {}

  static String script(CommandSpec command) {
    return AutoComplete.bash(command.name(), new CommandLine(copy(command)));
  }

  private static CommandSpec copy(CommandSpec command) {
    CommandSpec copy = CommandSpec.create().name(command.name());
    for (OptionSpec option : command.options()) {
      copy.addOption(
          OptionSpec.builder(Options.names(option).toArray(String[]::new))
              .type(option.auxiliaryTypes()[0])
              .arity(option.arity())
              .hidden(option.hidden())
              .paramLabel(option.longestName())
              .completionCandidates(values(option))
              .build());
    }
    for (PositionalParamSpec argument : command.positionalParameters()) {
      copy.addPositional(argument.toBuilder().build());
    }
    command
        .subcommands()
        .forEach((name, line) -> copy.addSubcommand(name, copy(line.getCommandSpec())));
    return copy;
  }

  /** Returns what the option takes, as its help spells it, or null if that is no closed list. */
  private static @Nullable List<String> values(OptionSpec option) {
    if (option.paramLabel().matches("[a-z]+(\\|[a-z]+)+")) {
      return List.of(option.paramLabel().split("\\|"));
    }
    if (option.completionCandidates() == null) {
      return null;
    }
    List<String> values = new ArrayList<>();
    option.completionCandidates().forEach(value -> values.add(value.toLowerCase(Locale.ROOT)));
    return values;
  }
}
