package dev.tieout.backend;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.Expressions;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes the variables for Kafka and PostgreSQL as they stand. Quarkus would read the dollar signs
 * in a password as expressions.
 */
public final class LiteralEnvironment implements ConfigSourceInterceptor {
  private static final Pattern SERVER_SETTING =
      Pattern.compile("(?i)(kafka|quarkus.datasource)[._]");

  @Override
  public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
    if (SERVER_SETTING.matcher(name).lookingAt()) {
      ConfigValue literal = Expressions.withoutExpansion(() -> context.proceed(name));
      if (literal != null && EnvConfigSource.NAME.equals(literal.getSourceName())) {
        return literal;
      }
    }
    return context.proceed(name);
  }
}
