package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.tieout.localstack.Loopback;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gateway that takes the tokens of an identity provider, and whose audit service is away. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LoneGatewayTest {
  private final KeyPair key = newKey();
  private final HttpServer provider = HttpServer.create(new InetSocketAddress(Loopback.HOST, 0), 0);
  private final String issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
  private final int port = Loopback.freePort();
  private final String url = "http://127.0.0.1:" + port;
  private Process gateway;

  LoneGatewayTest() throws IOException, GeneralSecurityException {}

  @BeforeAll
  void start() throws Exception {
    byte[] modulus = ((RSAPublicKey) key.getPublic()).getModulus().toByteArray();
    serve(
        "/.well-known/openid-configuration",
        "{\"issuer\": \"%s\", \"jwks_uri\": \"%<s/keys\"}".formatted(issuer));
    serve(
        "/keys",
        "{\"keys\": [{\"kty\": \"RSA\", \"kid\": \"1\", \"e\": \"AQAB\", \"n\": \"%s\"}]}"
            .formatted(encode(Arrays.copyOfRange(modulus, 1, modulus.length))));
    provider.start();
    ProcessBuilder command =
        new ProcessBuilder(
            System.getProperty("tieout.home") + "/bin/tieout-service",
            "gateway",
            "-XX:TieredStopAtLevel=1");
    command
        .environment()
        .putAll(
            Map.of(
                "QUARKUS_HTTP_HOST",
                Loopback.HOST,
                "QUARKUS_HTTP_PORT",
                "" + port,
                "QUARKUS_OIDC_TENANT_ENABLED",
                "true",
                "QUARKUS_OIDC_AUTH_SERVER_URL",
                issuer,
                "TIEOUT_AUDIT_URL",
                "http://127.0.0.1:" + Loopback.freePort(),
                "TIEOUT_AUDIT_TOKEN",
                "a-secret-between-the-two"));
    gateway =
        command
            .redirectErrorStream(true)
            .redirectOutput(new File("target/lone-gateway.log"))
            .start();
    eventually(
        "the gateway started",
        () -> !gateway.isAlive() || Loopback.answersOk(port, "/q/health/live"));
  }

  @AfterAll
  void stop() {
    gateway.destroyForcibly();
    provider.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "tieout-submit, tieout, 600, 503, 503",
    "tieout-read, tieout, 600, 503, 403",
    "other, tieout, 600, 403, 403",
    "tieout-submit, other, 600, 401, 401",
    "tieout-submit, tieout, -600, 401, 401"
  })
  void aTokenMayDoWhatItsRoleSays(
      String role, String audience, int life, int reading, int submitting) throws Exception {
    Api api = new Api(url, token(key, role, audience, life));

    Api.expect(reading, api.request("/runs"));
    Api.expect(submitting, api.submission(SharedStack.suite("s", "t")));
  }

  @Test
  void aTokenWithAnotherSignatureOpensNothing() throws Exception {
    Api.expect(401, new Api(url, token(newKey(), "tieout-submit", "tieout", 600)).request("/runs"));
  }

  @Test
  void pagesSayThatTheServicesAreAwayAndTheEditorKeepsItsText() throws Exception {
    String bearer = "Bearer " + token(key, "tieout-submit", "tieout", 600);
    Function<String, HttpRequest.Builder> page =
        path -> HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", bearer);

    for (String path : List.of("/", "/runs", "/runs/r1", "/suites", "/editor", "/ledger")) {
      assertThat(Api.send(page.apply(path)).body())
          .as(path)
          .contains("The services are not answering", "the-user");
    }
    HttpResponse<String> refused =
        Api.send(
            page.apply("/suites/kept")
                .header("Origin", url)
                .POST(BodyPublishers.ofString("action=save&version=v1&text=typed")));
    assertThat(refused.statusCode()).isEqualTo(503);
    assertThat(refused.body())
        .contains("typed</textarea>", "action=\"/suites/kept#", "value=\"v1\"", "out of reach");
  }

  private String token(KeyPair signer, String role, String audience, int life)
      throws GeneralSecurityException {
    long now = Instant.now().getEpochSecond();
    String claims =
        "{\"iss\": \"%s\", \"sub\": \"the-user\", \"aud\": \"%s\", \"groups\": [\"%s\"], \"iat\": %d, \"exp\": %d}"
            .formatted(issuer, audience, role, now - 900, now + life);
    String signed =
        encode("{\"alg\": \"RS256\", \"kid\": \"1\"}".getBytes(UTF_8))
            + "."
            + encode(claims.getBytes(UTF_8));
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(signer.getPrivate());
    signature.update(signed.getBytes(UTF_8));
    return signed + "." + encode(signature.sign());
  }

  private void serve(String path, String json) {
    provider.createContext(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(json.getBytes(UTF_8));
          exchange.close();
        });
  }

  private static KeyPair newKey() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    return generator.generateKeyPair();
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
