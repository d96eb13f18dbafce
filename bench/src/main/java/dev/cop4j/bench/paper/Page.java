package dev.cop4j.bench.paper;

import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.script;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * An HTML page that needs no other file. It carries Apache ECharts, which draws in the browser: a
 * library that drew here would need fonts, which servers often lack.
 */
final class Page {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";
  private static final String DRAW =
      """
      for (const box of document.querySelectorAll('[data-chart]')) {
        const chart = echarts.init(box, null, {renderer: 'svg'});
        chart.setOption(JSON.parse(box.dataset.chart));
        addEventListener('resize', () => chart.resize());
      }
      """;
  private static final Pattern POWER = Pattern.compile("\\^(\\d+)");
  private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  private Page() {}

  static String render(String name, DomContent... content) {
    return document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    title(name),
                    style(rawHtml(resource("report.css")))),
                body(content).with(script(rawHtml(resource(ECHARTS))), script(rawHtml(DRAW))))
            .withLang("en"));
  }

  /** Returns a box that ECharts fills from these options. */
  static DivTag chart(Map<String, Object> options, int heightPixels) {
    try {
      return div()
          .withData("chart", JSON.std.asString(options))
          .withStyle("height:" + heightPixels + "px");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String resource(String name) {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes each 2^k with a raised exponent. */
  static String raised(String text) {
    return POWER
        .matcher(text)
        .replaceAll(
            power -> {
              StringBuilder digits = new StringBuilder();
              power.group(1).chars().forEach(c -> digits.append(SUPERSCRIPTS.charAt(c - '0')));
              return digits.toString();
            });
  }

  /** Rounds to three digits, or from 100 on to a whole number. */
  static String number(double value) {
    BigDecimal exact = BigDecimal.valueOf(value);
    return (value >= 100
            ? exact.setScale(0, RoundingMode.HALF_UP)
            : exact.round(new MathContext(3)))
        .toPlainString();
  }
}
