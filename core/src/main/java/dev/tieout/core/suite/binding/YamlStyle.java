package dev.tieout.core.suite.binding;

import java.io.Writer;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.io.IOContext;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLGenerator;
import tools.jackson.dataformat.yaml.util.StringQuotingChecker;

/**
 * Jackson's generator, made to write as people do: names on one line, and quotes only where YAML
 * needs them.
 */
final class YamlStyle extends YAMLGenerator {
  private static final ScalarResolver TYPES = new CoreSchema().getScalarResolver();
  private static final DumpSettings BLOCK = settings(FlowStyle.BLOCK);
  private static final DumpSettings ONE_LINE = settings(FlowStyle.FLOW);

  private YamlStyle(IOContext context, Writer out) {
    super(
        ObjectWriteContext.empty(),
        context,
        0,
        0,
        StringQuotingChecker.Default.instance(),
        out,
        null,
        BLOCK);
  }

  static YamlStyle to(Writer out) {
    YAMLFactory factory =
        new YAMLFactory() {
          @Override
          protected YAMLGenerator _createGenerator(
              ObjectWriteContext ignored, IOContext context, Writer writer) {
            return new YamlStyle(context, writer);
          }
        };
    return (YamlStyle) factory.createGenerator(ObjectWriteContext.empty(), out);
  }

  void startList(boolean onOneLine) {
    _outputOptions = onOneLine ? ONE_LINE : BLOCK;
    writeStartArray();
    _outputOptions = BLOCK;
  }

  @Override
  protected void _writeScalar(String text, String type, ScalarStyle ignored) {
    boolean needsNoQuotes = !type.equals("string") || TYPES.resolve(text, true).equals(Tag.STR);
    _emit(
        new ScalarEvent(
            Optional.empty(),
            Optional.empty(),
            new ImplicitTuple(needsNoQuotes, true),
            text,
            style(text)));
  }

  private static ScalarStyle style(String text) {
    // Only double quotes keep YAML's other line breaks as they are.
    if (text.chars().anyMatch(letter -> "\r\u0085\u2028\u2029".indexOf(letter) >= 0)) {
      return ScalarStyle.DOUBLE_QUOTED;
    }
    return text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
  }

  private static DumpSettings settings(FlowStyle lists) {
    return DumpSettings.builder()
        .setDefaultFlowStyle(lists)
        .setSplitLines(false)
        .setIndicatorIndent(2)
        .setIndentWithIndicator(true)
        .build();
  }
}
