package dev.cop4j.store;

import dev.cop4j.ReceiverCop;
import dev.cop4j.Ring;
import dev.cop4j.Role;
import dev.cop4j.error.BadFileException;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.store.ContainerReader;
import dev.cop4j.internal.store.FileKind;
import dev.cop4j.store.CopFile.Description;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Converts a COP's description to and from the header of its file. */
final class CopHeader {
  private CopHeader() {}

  static Map<String, String> of(Description cop) {
    Map<String, String> fields = new HashMap<>();
    fields.put("role", name(cop.role()));
    fields.put("id", cop.id().toString());
    fields.put("rows", Integer.toString(cop.size()));
    fields.put("ring", cop.ring().toString());
    cop.kind().ifPresent(kind -> fields.put("kind", name(kind)));
    return fields;
  }

  static Description read(ContainerReader in) throws BadFileException {
    in.requireKind(FileKind.COP);
    Role role = in.field("role", text -> constant(Role.class, text));
    boolean sender = role == Role.SENDER;
    Optional<ReceiverCop.Kind> kind =
        sender
            ? Optional.empty()
            : Optional.of(in.field("kind", text -> constant(ReceiverCop.Kind.class, text)));
    int size = in.field("rows", Integer::parseInt);
    Ring ring = in.field("ring", Ring::parse);
    in.checkBody(Inside.of(ring), size, sender ? 2 : 1, sender ? 0 : 1);
    return new Description(role, in.field("id", UUID::fromString), kind, size, ring, in.isSpent());
  }

  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String name) {
    return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
  }
}
