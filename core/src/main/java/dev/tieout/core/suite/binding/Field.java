package dev.tieout.core.suite.binding;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import dev.tieout.core.connection.Database;
import dev.tieout.core.suite.keys.Key;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One declared key: a record component with its {@link Key}. */
record Field(String name, Type type, Key key, Method accessor) {

  private static final ClassValue<List<Field>> DECLARED =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents())
              .filter(component -> component.isAnnotationPresent(Key.class))
              .map(Field::declaredBy)
              .toList();
        }
      };

  static List<Field> of(Class<?> record) {
    return DECLARED.get(record);
  }

  /** Every key that a mapping for this record may hold. */
  static List<String> keysOf(Class<?> record) {
    List<String> keys = new ArrayList<>();
    for (Field field : of(record)) {
      if (field.holdsBlock()) {
        keys.addAll(BlockRegistry.installed().keySet());
      } else if (field.key.inline()) {
        keys.addAll(keysOf(field.raw()));
      } else {
        keys.addAll(field.names());
      }
    }
    return keys;
  }

  static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  Class<?> raw() {
    return raw(type);
  }

  /** The type of a list's items or of a map's values. */
  static Type element(Type container) {
    Type[] arguments = ((ParameterizedType) container).getActualTypeArguments();
    return arguments[arguments.length - 1];
  }

  List<String> names() {
    return key.alias().isEmpty() ? List.of(name) : List.of(name, key.alias());
  }

  /** Whether this is a choice of one among the engine blocks. */
  boolean holdsBlock() {
    return type == Database.class;
  }

  static String blockName(Class<?> block) {
    return block.getSimpleName().toLowerCase(Locale.ROOT);
  }

  @Nullable Object valueIn(Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read " + name, e);
    }
  }

  private static Field declaredBy(RecordComponent component) {
    String name = SnakeCaseStrategy.INSTANCE.translate(component.getName());
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    return new Field(
        name, component.getGenericType(), component.getAnnotation(Key.class), accessor);
  }
}
