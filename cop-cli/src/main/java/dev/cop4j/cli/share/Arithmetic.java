package dev.cop4j.cli.share;

import dev.cop4j.Ring;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * What --ring names: how shares add up, whatever the width of a row.
 *
 * @param integers the ring of one value, or nothing for XOR
 */
public record Arithmetic(Optional<Ring> integers) {
  public static final Arithmetic XOR = new Arithmetic(Optional.empty());

  /** Reads xor, zBITS or p:PRIME. */
  public static Arithmetic parse(String name) {
    if (name.equals("xor")) {
      return XOR;
    }
    if (!name.matches("z\\d{1,2}|p:\\d{1,40}")) {
      throw new IllegalArgumentException("a ring is xor, z64, z32 (or z1 to z64), or p:PRIME");
    }
    return new Arithmetic(Optional.of(Ring.parse(name)));
  }

  /** Returns the flags with which cop precompute makes a COP in this very ring. */
  public static String flagsFor(Ring ring) {
    return ring.modulus().isEmpty()
        ? "--bits " + ring.bitsPerColumn()
        : "--ring " + ring.withColumns(1) + " --columns " + ring.columns();
  }

  @Override
  public String toString() {
    return integers.map(Ring::toString).orElse("xor");
  }

  /** Reads the value of a flag. */
  public static final class Converter implements ITypeConverter<Arithmetic> {
    @Override
    public Arithmetic convert(String name) {
      try {
        return parse(name.toLowerCase(Locale.ROOT));
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
