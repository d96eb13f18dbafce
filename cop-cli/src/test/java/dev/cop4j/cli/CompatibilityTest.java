package dev.cop4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.cli.common.Console;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/**
 * What a release has offered stays. A line of the two lists may never go; a new one is added on
 * purpose, by copying the list that a failing run leaves in the folder target.
 */
class CompatibilityTest {
  /** A library's classes, or its own jar. */
  private static final Pattern LIBRARY =
      Pattern.compile(".*cop-(?!cli|bench)\\w+(.target.classes|-[\\d.]+(-SNAPSHOT)?\\.jar)");

  private static void assertListed(String name, Stream<String> lines) throws IOException {
    List<String> offered = lines.sorted().toList();
    Files.write(Path.of("target", name), offered);
    List<String> promised = Files.readAllLines(Path.of("src/test/resources/promised", name));
    assertThat(promised.stream().filter(line -> !offered.contains(line)))
        .as("promised, and gone")
        .isEmpty();
    assertThat(offered.stream().filter(line -> !promised.contains(line)))
        .as("new; if it is to stay for good, copy target/%s to the test's resources", name)
        .isEmpty();
  }

  @Test
  void theExportedApiIsThePromisedOne() throws Exception {
    List<Class<?>> types = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (LIBRARY.matcher(entry).matches()) {
        types.addAll(exportedTypes(ModuleFinder.of(Path.of(entry)).findAll().iterator().next()));
      }
    }
    assertListed(
        "api.txt",
        types.stream()
            .filter(CompatibilityTest::isVisible)
            .flatMap(CompatibilityTest::signatures)
            .map(line -> line.replaceAll("java\\.(lang|util|io)\\.(?=[A-Z])", "")));
  }

  @Test
  void theCommandsAndFlagsAreThePromisedOnes() throws IOException {
    assertListed("flags.txt", flags(Main.commands(Console.system())));
  }

  private static Stream<String> flags(CommandLine command) {
    String name = command.getCommandSpec().qualifiedName();
    return Stream.concat(
        command.getCommandSpec().options().stream()
            .flatMap(option -> Stream.of(option.names()))
            .map(flag -> name + " " + flag),
        command.getSubcommands().values().stream().flatMap(CompatibilityTest::flags));
  }

  private static List<Class<?>> exportedTypes(ModuleReference module) throws Exception {
    List<String> packages =
        module.descriptor().exports().stream()
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .toList();
    List<Class<?>> types = new ArrayList<>();
    try (ModuleReader reader = module.open();
        Stream<String> files = reader.list()) {
      for (String file : files.filter(name -> name.matches("dev/.*\\.class")).toList()) {
        String name = file.replace(".class", "").replace('/', '.');
        if (packages.contains(name.substring(0, name.lastIndexOf('.')))) {
          types.add(Class.forName(name));
        }
      }
    }
    return types;
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static Stream<String> signatures(Class<?> type) {
    String supertypes =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .filter(parent -> parent != Object.class && !parent.getName().contains(".internal."))
            .map(parent -> " is " + parent.getName())
            .reduce("", String::concat);
    Stream<String> members =
        Stream.<Member[]>of(
                type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
            .flatMap(Stream::of)
            .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
            .map(
                member ->
                    type.getName() + ": " + signature(member).replace(type.getName() + ".", ""));
    return Stream.concat(Stream.of(type.getName() + supertypes), members);
  }

  private static String signature(Member member) {
    String text =
        member instanceof Method method
            ? method.toGenericString()
            : member instanceof Field field
                ? field.toGenericString()
                : ((Constructor<?>) member).toGenericString();
    return text.replaceAll("\\b(public|final|synchronized) ", "");
  }
}
