package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;

/** The row hash that a suite asks for. No verdict depends on it. */
public enum HashAlgorithm implements Labelled {
  AUTO,
  MD5,
  FARM_FINGERPRINT,
  XXHASH64
}
