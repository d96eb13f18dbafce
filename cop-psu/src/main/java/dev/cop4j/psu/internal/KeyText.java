package dev.cop4j.psu.internal;

import java.text.Normalizer;
import java.util.Locale;

/** The form in which keys are compared. */
public final class KeyText {
  private KeyText() {}

  /** Unlike {@link String#strip}, it also removes no-break spaces. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  /** Going by way of upper case makes "ß" equal "SS", as Unicode's case folding does. */
  public static String fold(String text) {
    String lower = compose(text).toLowerCase(Locale.ROOT);
    return compose(lower.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
  }

  public static String compose(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
