package dev.tieout.core.suite.document;

import java.io.Reader;
import java.io.StringReader;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.IOContext;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLParser;

/**
 * Jackson's parser, made to tell what it passes over: a scalar's anchor, tag and quotes, and a key
 * that is not text.
 */
final class YamlTokens extends YAMLParser {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private @Nullable Event written;

  private YamlTokens(IOContext context, LoadSettings settings, Reader text) {
    super(
        ObjectReadContext.empty(), context, context.bufferRecycler(), 0, 0, settings, text, false);
  }

  static YamlTokens of(String text) {
    LoadSettings settings = YamlFile.settingsFor(text);
    YAMLFactory factory =
        new YAMLFactory() {
          @Override
          protected YAMLParser _createParser(
              ObjectReadContext ignored, IOContext context, Reader reader) {
            return new YamlTokens(context, settings, reader);
          }
        };
    return (YamlTokens) factory.createParser(ObjectReadContext.empty(), new StringReader(text));
  }

  int line() {
    return currentTokenLocation().getLineNr();
  }

  Optional<String> anchor() {
    return written instanceof NodeEvent node
        ? node.getAnchor().map(Anchor::getValue)
        : Optional.empty();
  }

  Optional<String> tag() {
    if (written instanceof ScalarEvent scalar) {
      return scalar.getTag();
    }
    return written instanceof CollectionStartEvent start ? start.getTag() : Optional.empty();
  }

  boolean isNull() {
    return written instanceof ScalarEvent scalar
        && scalar.isPlain()
        && scalar.getTag().isEmpty()
        && NULLS.contains(scalar.getValue());
  }

  boolean isCollection() {
    return written instanceof CollectionStartEvent;
  }

  @Override
  public boolean isCurrentAlias() {
    return written instanceof AliasEvent;
  }

  @Override
  protected JsonToken _decodeScalar(ScalarEvent scalar) {
    _textValue = scalar.getValue();
    return JsonToken.VALUE_STRING;
  }

  /** Gives an empty name for a key that Jackson would stop at, so later problems are found too. */
  @Override
  protected Event nextEvent() {
    Event event = super.nextEvent();
    written = event;
    boolean isKey = _streamReadContext.inObject() && _currToken != JsonToken.PROPERTY_NAME;
    if (!isKey || !(isCollection() || isCurrentAlias())) {
      return event;
    }
    for (int open = isCollection() ? 1 : 0; open > 0; ) {
      Event inner = super.nextEvent();
      open +=
          inner instanceof CollectionStartEvent ? 1 : inner instanceof CollectionEndEvent ? -1 : 0;
      _streamReadConstraints.validateNestingDepth(open);
    }
    return new ScalarEvent(
        Optional.empty(),
        Optional.empty(),
        new ImplicitTuple(true, true),
        "",
        ScalarStyle.PLAIN,
        event.getStartMark(),
        event.getEndMark());
  }
}
