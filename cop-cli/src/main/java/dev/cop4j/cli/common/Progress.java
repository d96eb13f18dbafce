package dev.cop4j.cli.common;

import dev.cop4j.ProgressListener;
import java.util.Locale;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;

/** A bar on standard error for each phase in turn, if that is a terminal. */
public final class Progress implements ProgressListener, AutoCloseable {
  private static final int WIDTH = 78;
  private static final int BAR_WIDTH = 30;
  private static final int REDRAW_MILLIS = 100;
  private static final int PERCENT = 100;

  private final Console console;
  private @Nullable ProgressBar bar;

  public Progress(Console console) {
    this.console = console;
  }

  @Override
  public void progress(String phase, long done, long total) {
    if (!console.stderr().isTerminal()) {
      return;
    }
    if (bar == null || !bar.getTaskName().equals(phase)) {
      close();
      bar =
          new ProgressBarBuilder()
              .setTaskName(phase)
              .setInitialMax(PERCENT)
              .setRenderer(Progress::render)
              .continuousUpdate()
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    bar.stepTo((long) ((double) PERCENT * done / Math.max(1, total)));
  }

  /** The library's own renderer needs JLine, which the command does without. */
  private static String render(ProgressState state, int width) {
    double share = Math.min(1, state.getNormalizedProgress());
    String line =
        String.format(
            Locale.ROOT,
            "%s %3d%% [%-" + BAR_WIDTH + "s] %d s",
            state.getTaskName(),
            state.getCurrent(),
            "=".repeat((int) (share * BAR_WIDTH)),
            state.getTotalElapsed().toSeconds());
    return line.substring(0, Math.min(width, line.length()));
  }

  private void draw(String line) {
    console.err().print("\r" + line + "\r");
    console.err().flush();
  }

  /** Wipes the bar. A later phase gets a new one. */
  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      draw(" ".repeat(WIDTH));
    }
  }
}
