package dev.tieout.audit.api;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.core.json.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the routes speak the JSON of reports and ledgers. */
@Singleton
class JsonDialect {
  @Produces
  @Singleton
  ObjectMapper mapper() {
    return Json.MAPPER.copy();
  }
}
