package dev.cop4j.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

  private static List<String> anchors(Page page) {
    return page.prose()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
        .map(words -> words.replace(' ', '-'))
        .toList();
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    for (Page page : Page.all()) {
      for (MatchResult link : LINK.matcher(page.prose()).results().toList()) {
        Path target =
            link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
        assertThat(target).as("a link in %s", page).exists();
        if (link.group(2) != null) {
          assertThat(anchors(new Page(target))).as("a link in %s", page).contains(link.group(2));
        }
      }
    }
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    List<Page> pages = Page.all();
    assertThat(pages.get(0).text())
        .contains(pages.stream().skip(1).map(page -> "(docs/" + page + ")").toList());
  }
}
