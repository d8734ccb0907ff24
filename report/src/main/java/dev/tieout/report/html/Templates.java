package dev.tieout.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.suite.Schedule;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.report.Printable;
import dev.tieout.report.Words;
import io.quarkus.qute.Engine;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.RawString;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.TemplateInstance;
import io.quarkus.qute.TemplateLocator.TemplateLocation;
import io.quarkus.qute.ValueResolver;
import io.quarkus.qute.Variant;
import java.io.Reader;
import java.io.StringReader;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The templates beside this class. Whatever they insert is escaped. */
final class Templates {
  private static final String HTML = "text/html";

  private static final Engine ENGINE =
      Engine.builder()
          .addDefaults()
          .addValueResolver(new ReflectionValueResolver())
          .addValueResolver(property(Number.class, "grouped", n -> Words.number(n.longValue())))
          .addValueResolver(property(Instant.class, "minute", Words::minute))
          .addValueResolver(property(String.class, "encoded", Link::encode))
          .addValueResolver(property(String.class, "shown", Printable::lines))
          .addValueResolver(property(Enum.class, "words", Words::of))
          .addValueResolver(property(Coverage.Extent.class, "words", Words::of))
          .addValueResolver(property(SideReport.class, "words", Words::of))
          .addValueResolver(counting())
          .addValueResolver(zoned())
          .addResultMapper(new HtmlEscaper(List.of(HTML)))
          .addLocator(name -> Optional.of(new Resource(name + ".html")))
          .removeStandaloneLines(true)
          .useAsyncTimeout(false)
          .build();

  private record Resource(String name) implements TemplateLocation {
    @Override
    public Reader read() {
      return new StringReader(text(name));
    }

    @Override
    public Optional<Variant> getVariant() {
      return Optional.of(Variant.forContentType(HTML));
    }
  }

  private Templates() {}

  /** The template knows the view as {@code view}. */
  static TemplateInstance of(String name, Object view) {
    return ENGINE.getTemplate(name).data("view", view);
  }

  /** A document's opening, with the style sheet inside it. */
  static String opening(String title) {
    return of("document-start", title).data("style", new RawString(text("tieout.css"))).render();
  }

  static String text(String resource) {
    return Uncheck.get(() -> IOUtils.toString(Templates.class.getResource(resource), UTF_8));
  }

  private static <T> ValueResolver property(Class<T> type, String name, Function<T, String> value) {
    return ValueResolver.builder()
        .applyToBaseClass(type)
        .applyToName(name)
        .resolveSync(context -> value.apply(type.cast(context.getBase())))
        .build();
  }

  /** {@code rows.count('row')}. */
  private static ValueResolver counting() {
    return ValueResolver.builder()
        .applyToBaseClass(Number.class)
        .applyToName("count")
        .resolveAsync(
            context ->
                context
                    .evaluate(context.getParams().get(0))
                    .thenApply(
                        noun -> Words.count(((Number) context.getBase()).longValue(), "" + noun)))
        .build();
  }

  /** {@code time.onClockOf(schedule)}: on the schedule's clock, with its zone. */
  private static ValueResolver zoned() {
    return ValueResolver.builder()
        .applyToBaseClass(Instant.class)
        .applyToName("onClockOf")
        .resolveAsync(
            context ->
                context
                    .evaluate(context.getParams().get(0))
                    .thenApply(
                        schedule -> {
                          ZoneId zone =
                              schedule instanceof Schedule given
                                  ? given.timeZone()
                                  : ZoneId.of("UTC");
                          return Words.minute((Instant) context.getBase(), zone) + " " + zone;
                        }))
        .build();
  }
}
