package dev.cop4j.bench.paper;

import dev.cop4j.bench.paper.Exhibit.Entry;
import dev.cop4j.bench.paper.Exhibit.Panel;
import dev.cop4j.bench.paper.Quantity.Figure;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A panel as a chart. Measured, predicted and published figures each have a mark of their own. */
final class Charts {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");

  private static final String GREY = "#777";

  /** How ECharts writes a missing value. */
  static final String GAP = "-";

  private enum Source {
    MEASURED("cop4j, measured", "circle", "solid"),
    PREDICTED("cop4j, predicted", "emptyCircle", "dotted"),
    PAPER("the paper", "diamond", "dashed");

    final String label;
    final String symbol;
    final String line;

    Source(String label, String symbol, String line) {
      this.label = label;
      this.symbol = symbol;
      this.line = line;
    }
  }

  private final Panel panel;
  private final Journal journal;

  Charts(Panel panel, Journal journal) {
    this.panel = panel;
    this.journal = journal;
  }

  DomContent dots() {
    String column = fullestColumn();
    List<Entry> entries = panel.column(column);
    List<Map<String, Object>> series = new ArrayList<>();
    List<String> legend = new ArrayList<>();
    for (Source source : Source.values()) {
      if (entries.stream().anyMatch(entry -> value(entry, source).isPresent())) {
        String colour = source == Source.PAPER ? GREY : COLOURS.get(0);
        series.add(series("scatter", source.label, source, colour, entries));
        legend.add(source.label);
      }
    }
    String name = panel.quantity().unit + " for " + Page.raised(column) + " " + panel.axis();
    Map<String, Object> rows =
        Map.of(
            "type", "category",
            "data", panel.rows(),
            "inverse", true,
            "axisTick", Map.of("show", false),
            "axisLine", Map.of("onZero", false));
    return Page.chart(
        options(valueAxis(name, entries, 26), rows, legend, series), 84 + 20 * entries.size());
  }

  /** Returns the last column that is at least half measured, or else the most measured. */
  private String fullestColumn() {
    List<String> columns = panel.columns();
    long half = (panel.rows().size() + 1L) / 2;
    return IntStream.range(0, columns.size())
        .boxed()
        .max(
            Comparator.<Integer>comparingLong(i -> Math.min(half, measuredIn(columns.get(i))))
                .thenComparingInt(i -> i))
        .map(columns::get)
        .orElseThrow();
  }

  private long measuredIn(String column) {
    return panel.column(column).stream()
        .filter(entry -> value(entry, Source.MEASURED).isPresent())
        .count();
  }

  DomContent lines() {
    List<String> rows = panel.rows();
    List<Map<String, Object>> series = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      for (Source source : Source.values()) {
        series.add(series("line", rows.get(i), source, COLOURS.get(i), panel.row(rows.get(i))));
      }
    }
    Map<String, Object> columns = axis("category", panel.axis(), 26);
    columns.put("data", panel.columns().stream().map(Page::raised).toList());
    columns.put("axisLine", Map.of("onZero", false));
    return Page.chart(
        options(columns, valueAxis(panel.quantity().unit, panel.entries(), 48), rows, series), 300);
  }

  private Map<String, Object> series(
      String type, String name, Source source, String colour, List<Entry> entries) {
    return Map.of(
        "type",
        type,
        "name",
        name,
        "symbol",
        source.symbol,
        "symbolSize",
        source == Source.PAPER ? 12 : 9,
        "z",
        source == Source.PAPER ? 2 : 3,
        "itemStyle",
        Map.of("color", colour, "opacity", source == Source.PAPER ? 0.6 : 1),
        "lineStyle",
        Map.of("type", source.line, "width", source == Source.MEASURED ? 2 : 1),
        "data",
        entries.stream().map(entry -> point(entry, source, type)).toList());
  }

  /** A dotted line runs on under the measured points, unmarked, so that a row has no gap. */
  private Object point(Entry entry, Source source, String type) {
    Optional<Object> own = value(entry, source).map(value -> value);
    if (own.isEmpty() && source == Source.PREDICTED && type.equals("line")) {
      own = value(entry, Source.MEASURED).map(value -> Map.of("value", value, "symbol", "none"));
    }
    return own.orElse(GAP);
  }

  private Optional<Double> value(Entry entry, Source source) {
    if (source == Source.PAPER) {
      return Optional.ofNullable(entry.paper());
    }
    return panel
        .quantity()
        .of(entry.cells(), journal)
        .filter(figure -> figure.measured() == (source == Source.MEASURED))
        .map(Figure::value);
  }

  private Map<String, Object> valueAxis(String name, List<Entry> entries, int gapPixels) {
    var range =
        entries.stream()
            .flatMap(entry -> List.of(Source.values()).stream().map(kind -> value(entry, kind)))
            .flatMap(Optional::stream)
            .mapToDouble(Math::log10)
            .summaryStatistics();
    if (range.getMax() - range.getMin() < 1) {
      return axis("value", name, gapPixels);
    }
    Map<String, Object> axis = axis("log", name + ", log scale", gapPixels);
    axis.put("min", Math.pow(10, Math.floor(range.getMin())));
    axis.put("max", Math.pow(10, Math.ceil(range.getMax())));
    return axis;
  }

  static Map<String, Object> axis(String type, String name, int gapPixels) {
    return new HashMap<>(
        Map.of("type", type, "name", name, "nameLocation", "middle", "nameGap", gapPixels));
  }

  static Map<String, Object> options(
      Map<String, Object> x, Map<String, Object> y, List<String> legend, List<?> series) {
    return new HashMap<>(
        Map.of(
            "animation",
            false,
            "legend",
            Map.of("data", legend, "top", 0),
            "grid",
            Map.of("left", 48, "right", 28, "top", 34, "bottom", 26, "containLabel", true),
            "xAxis",
            x,
            "yAxis",
            y,
            "series",
            series));
  }
}
