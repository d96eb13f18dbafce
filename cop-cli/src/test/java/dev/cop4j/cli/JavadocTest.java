package dev.cop4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Doclint on the exported API, without its demand for a tag on every parameter and result. */
class JavadocTest {
  @Test
  void allThatIsExportedHasASoundComment() throws IOException {
    List<Path> sources = exportedSources();
    assertThat(sources).anyMatch(file -> file.endsWith("Session.java"));
    assertThat(faults(sources)).isEmpty();
  }

  @Test
  void aMissingCommentAndABrokenLinkAreFaults(@TempDir Path directory) throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Sample.java"),
            """
            /** See {@link Absent}. */
            public interface Sample {
              int bare();

              /** Has no tags. */
              int brief(int x) throws Exception;
            }
            """);
    assertThat(faults(List.of(source)))
        .containsExactly("Sample.java:1: reference not found", "Sample.java:3: no comment");
  }

  private static List<Path> exportedSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path module : list(Path.of(".."), "cop-*")) {
      if (!Files.exists(module.resolve("src/main/java/module-info.java"))) {
        continue;
      }
      byte[] descriptor = Files.readAllBytes(module.resolve("target/classes/module-info.class"));
      for (var exported : ModuleDescriptor.read(ByteBuffer.wrap(descriptor)).exports()) {
        if (!exported.isQualified()) {
          Path folder = module.resolve("src/main/java/" + exported.source().replace('.', '/'));
          sources.addAll(list(folder, "*.java"));
        }
      }
    }
    return sources;
  }

  private static List<Path> list(Path directory, String glob) throws IOException {
    List<Path> paths = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, glob)) {
      entries.forEach(paths::add);
    }
    return paths;
  }

  private static List<String> faults(List<Path> sources) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = List.of("-proc:none", "-Xdoclint:all/protected", "-Xmaxwarns", "100000");
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
      Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromPaths(sources);
      ((JavacTask) javac.getTask(null, files, found, options, null, units)).analyze();
    }
    return found.getDiagnostics().stream()
        .filter(fault -> fault.getKind() != Diagnostic.Kind.NOTE)
        .filter(fault -> !fault.getMessage(Locale.ROOT).matches("no @(param|return|throws).*"))
        .map(
            fault ->
                "%s:%d: %s"
                    .formatted(
                        Path.of(fault.getSource().getName()).getFileName(),
                        fault.getLineNumber(),
                        fault.getMessage(Locale.ROOT)))
        .toList();
  }
}
