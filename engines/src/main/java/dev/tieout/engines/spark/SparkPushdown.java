package dev.tieout.engines.spark;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.sql.JvmPushdown;
import dev.tieout.engines.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spark's checksum SQL. */
final class SparkPushdown extends JvmPushdown {
  /** What xxhash64 gives for NULL. */
  private static final int XXHASH64_SEED = 42;

  private static final Map<Kind, String> NAMES =
      Map.of(
          Kind.TEXT, "STRING",
          Kind.DOUBLE, "DOUBLE",
          Kind.JSON, "VARIANT",
          Kind.TIMESTAMP, "TIMESTAMP_NTZ",
          Kind.INSTANT, "TIMESTAMP");

  SparkPushdown() {
    super("STRING");
  }

  @Override
  public Set<Checksum.Hash> hashes() {
    return Set.of(Checksum.Hash.XXHASH64, Checksum.Hash.MD5, Checksum.Hash.SHA256);
  }

  @Override
  public boolean hasTimeOfDay() {
    return false;
  }

  @Override
  public String concat(List<String> texts) {
    return "concat(" + String.join(", ", texts) + ")";
  }

  /** A cut text is read again, since Spark then prints no last zeros. */
  @Override
  public String shortCutClock(String cut, ColumnType type, int digits) {
    return text("CAST(" + cut + " AS TIMESTAMP)");
  }

  @Override
  public String hex(String value) {
    return "lower(hex(" + value + "))";
  }

  @Override
  public String md5Number(String text) {
    return last60Bits("md5(" + bytes(text) + ")");
  }

  @Override
  public String sha256Number(String text) {
    return last60Bits("sha2(" + bytes(text) + ", 256)");
  }

  @Override
  public String fastHash(String text) {
    return summable("nullif(xxhash64(" + bytes(text) + "), " + XXHASH64_SEED + ")");
  }

  @Override
  public String sample(String literal, ColumnType type) {
    return "CAST(" + literal + " AS " + NAMES.getOrDefault(type.kind(), Sql.typeName(type)) + ")";
  }

  /** Under a collation, a hash of text would ignore what the collation does. */
  private static String bytes(String text) {
    return "CAST(" + text + " AS BINARY)";
  }

  private static String last60Bits(String hexDigest) {
    return summable("conv(substr(" + hexDigest + ", -15), 16, 10)");
  }
}
