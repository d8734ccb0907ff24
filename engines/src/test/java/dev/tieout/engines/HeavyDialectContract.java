package dev.tieout.engines;

import dev.tieout.testservers.HeavyServers;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract of an engine that is too heavy for every build, and so is in no other pairing. */
@Tag(HeavyServers.TAG)
abstract class HeavyDialectContract extends DialectContract {

  @Test
  void onlyEqualValuesHashAlike() {
    EngineUnderTest engine = engine();
    ChecksumSoundnessTest.check(engine, engine, new Random(1));
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void onlyEqualValuesHashAlikeInAnotherEngine(Engine other) {
    ChecksumSoundnessTest.check(other, engine(), new Random(other.ordinal()));
  }
}
