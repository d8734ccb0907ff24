package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Keyword;

/** The row hash that a suite asks for. No verdict depends on it. */
public enum HashAlgorithm implements Keyword {
  AUTO,
  MD5,
  FARM_FINGERPRINT,
  XXHASH64
}
