package dev.tieout.core.suite;

/** The row hash that a suite asks for. No verdict depends on it. */
public enum HashAlgorithm implements Keyword {
  AUTO,
  MD5,
  FARM_FINGERPRINT,
  XXHASH64
}
