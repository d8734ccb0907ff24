package dev.tieout.engines;

import dev.tieout.core.access.Checksum.Hash;
import java.util.Set;

class MySql8DialectTest extends MySqlContract {
  @Override
  EngineUnderTest engine() {
    return new MySql(8, Set.of(Hash.MD5, Hash.SHA256));
  }
}
