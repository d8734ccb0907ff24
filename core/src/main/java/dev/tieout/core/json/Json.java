package dev.tieout.core.json;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The one JSON dialect of reports, messages and ledgers. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .annotationIntrospector(new SealedKinds())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          // A stored definition is read as a tree, and its thresholds must keep every digit.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Json() {}

  public static String write(Object value) {
    return Uncheck.get(() -> MAPPER.writeValueAsString(value));
  }

  public static <T> T read(String json, Class<T> type) {
    return Uncheck.get(() -> MAPPER.readValue(json, type));
  }

  /** The kinds of a sealed type are those that it permits, each named as a key would be. */
  private static final class SealedKinds extends JacksonAnnotationIntrospector {
    @Override
    public @Nullable List<NamedType> findSubtypes(Annotated type) {
      Class<?>[] kinds = type.getRawType().getPermittedSubclasses();
      return kinds == null
          ? null
          : Stream.of(kinds)
              .map(
                  kind ->
                      new NamedType(
                          kind, SnakeCaseStrategy.INSTANCE.translate(kind.getSimpleName())))
              .toList();
    }
  }
}
