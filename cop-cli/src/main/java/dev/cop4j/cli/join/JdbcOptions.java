package dev.cop4j.cli.join;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.cli.common.Console;
import dev.cop4j.join.BadRowException;
import dev.cop4j.join.Table;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A table from a database, over a connection that only reads and is closed before the join. */
final class JdbcOptions {
  static final String PASSWORD = "COP_JDBC_PASSWORD";
  private static final String NAME = "the result of --query";
  private static final String SQLITE = "jdbc:sqlite:";
  private static final int FETCH_ROWS = 10_000;
  private static final int LOGIN_SECONDS = 60;

  /** As a property, as in //user:secret@host, or as in Oracle's :user/secret@host. */
  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile("(?i)(password\\d?|pwd)\\s*=|//[^/?;@]*:[^/?;]*@|:[^/:@]+/[^/@]+@");

  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      description = "A database, in place of --in. A password comes from $" + PASSWORD + ".")
  @Nullable String url;

  @Option(names = "--query", paramLabel = "SQL", description = "The SELECT that gives the table.")
  @Nullable String sql;

  @Option(
      names = "--driver",
      paramLabel = "JAR",
      description = "A JDBC driver, or a jar that it needs. SQLite's is built in.")
  List<Path> jars = new ArrayList<>();

  @Option(names = "--user", paramLabel = "NAME", description = "The database user.")
  @Nullable String user;

  boolean isGiven() {
    return url != null || sql != null || user != null || !jars.isEmpty();
  }

  /** Returns the files that the output must not replace. */
  Path[] files() {
    Stream<Path> database =
        url != null && url.startsWith(SQLITE)
            ? Stream.of(Path.of(url.substring(SQLITE.length()).replaceAll("^file:|\\?.*", "")))
            : Stream.empty();
    return Stream.concat(database, jars.stream()).toArray(Path[]::new);
  }

  Source read(Console console) throws IOException {
    if (url == null || sql == null) {
      throw new BadInputException("a database takes both --jdbc URL and --query SQL");
    }
    if (!url.startsWith(SQLITE) && PASSWORD_IN_URL.matcher(url).find()) {
      throw new BadInputException(
          "--jdbc holds a password, which other users of this machine can see; put it in $"
              + PASSWORD);
    }
    String password = console.variable(PASSWORD).orElse("");
    IntFunction<String> rowName = row -> "row " + (row + 1);
    String stage = "cannot open the database: ";
    try (URLClassLoader loader = loader();
        Connection connection = connect(driver(loader, url), url, password)) {
      stage = "--query failed: ";
      return new Source(NAME, select(connection, sql), rowName);
    } catch (BadRowException e) {
      throw Source.error(NAME, rowName, e);
    } catch (SQLException e) {
      // The cause is dropped, as --verbose would print it with whatever the driver put in.
      String reason = String.valueOf(e.getMessage());
      reason = password.isEmpty() ? reason : reason.replace(password, "***");
      throw new BadInputException(stage + reason.strip().replaceAll("\\s+", " "));
    }
  }

  private URLClassLoader loader() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toRealPath().toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), JdbcOptions.class.getClassLoader());
  }

  /** DriverManager would refuse a driver that this class's own loader cannot see. */
  private static Driver driver(ClassLoader loader, String url) throws SQLException {
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new BadInputException("a --driver does not load: " + e.getMessage(), e);
    }
    throw new BadInputException(
        "no driver takes this URL; write it as jdbc:sqlite:FILE, or give your database's as --driver JAR");
  }

  private Connection connect(Driver driver, String url, String password) throws SQLException {
    Properties properties = new Properties();
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (!password.isEmpty()) {
      properties.setProperty("password", password);
    }
    if (url.startsWith(SQLITE)) {
      // Read-only, or a misspelt name would create an empty database.
      properties.setProperty("open_mode", "1");
    }
    DriverManager.setLoginTimeout(LOGIN_SECONDS);
    return driver.connect(url, properties);
  }

  private static Table select(Connection connection, String sql) throws SQLException {
    try {
      connection.setReadOnly(true);
    } catch (SQLException unsupported) {
      // It is only a hint, and the transaction is rolled back in any case.
    }
    // PostgreSQL's driver fetches in pieces only inside a transaction.
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(FETCH_ROWS);
      try (ResultSet rows = statement.executeQuery(sql)) {
        return Table.from(rows);
      }
    } finally {
      if (!connection.isClosed()) {
        connection.rollback();
      }
    }
  }
}
