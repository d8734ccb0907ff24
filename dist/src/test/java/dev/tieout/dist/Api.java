package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** A client of the gateway. An empty token sends no Authorization header. */
record Api(String url, String token) {
  static final ObjectMapper JSON = new ObjectMapper();
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  HttpRequest.Builder request(String route) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + "/api/v1" + route)).timeout(Eventually.LIMIT);
    return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
  }

  HttpRequest.Builder submission(String suite) {
    return request("/runs")
        .header("Content-Type", "application/yaml")
        .POST(BodyPublishers.ofString(suite));
  }

  static HttpResponse<String> send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    return HTTP.send(request.build(), BodyHandlers.ofString());
  }

  static JsonNode expect(int status, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<String> response = send(request);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return JSON.readTree(response.body());
  }

  JsonNode get(String route) throws IOException, InterruptedException {
    return expect(200, request(route));
  }

  /** Returns the run's id. */
  String submit(String suite) throws IOException, InterruptedException {
    return expect(202, submission(suite)).get("run_id").asText();
  }

  JsonNode awaitReport(String run) throws Exception {
    eventually(
        "the run ended",
        () -> !get("/runs/" + run + "?wait=10s").get("status").asText().equals("running"));
    return get("/runs/" + run);
  }

  JsonNode ledgerEntries(String run) throws IOException, InterruptedException {
    return get("/ledger?run_id=" + run).get("entries");
  }
}
