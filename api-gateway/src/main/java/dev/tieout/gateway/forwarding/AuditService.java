package dev.tieout.gateway.forwarding;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message.ConnectionsDescribed;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunState;
import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/** The audit service as the gateway reaches it. The gateway is ready when that service is. */
@Default
@Readiness
@Singleton
public final class AuditService implements AsyncHealthCheck {
  /** Each long poll and event stream holds one. */
  private static final int MOST_CONNECTIONS = 2000;

  private static final int CONNECT_MILLIS = 5000;
  private static final int HEALTH_MILLIS = 15_000;
  private static final int ANSWER_MILLIS = 300_000;
  private static final List<String> REQUEST_HEADERS = List.of("Accept", "Last-Event-ID");
  private static final List<String> RESPONSE_HEADERS =
      List.of("Content-Type", "Location", "Retry-After");

  private final Vertx vertx;
  private final HttpClient client;
  private final URI address;
  private final String authorization;

  AuditService(
      Vertx vertx,
      @ConfigProperty(name = "tieout.audit.url") URI address,
      @ConfigProperty(name = "tieout.audit.token") String token) {
    this.vertx = vertx;
    this.client =
        vertx.createHttpClient(
            new HttpClientOptions().setTcpKeepAlive(true).setMaxChunkSize(64 * 1024),
            new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS));
    this.address = address;
    this.authorization = "Bearer " + token.strip();
  }

  @Override
  public Uni<HealthCheckResponse> call() {
    return fetch(
            request(HttpMethod.GET, "/q/health/ready").setIdleTimeout(HEALTH_MILLIS),
            Buffer.buffer())
        .onItemOrFailure()
        .transform(
            (body, failure) ->
                HealthCheckResponse.named("audit service").status(failure == null).build());
  }

  public Map<String, ConnectionPolicy> connections() {
    return get("/internal/connections", ConnectionsDescribed.class).connections();
  }

  public RunState rerun(RerunRequest request) {
    return post("/internal/reruns", request, RunState.class);
  }

  public <T> T get(String uri, Class<T> answerType) {
    return ask(HttpMethod.GET, uri, null, answerType);
  }

  public <T> T post(String uri, @Nullable Object body, Class<T> answerType) {
    return ask(HttpMethod.POST, uri, body, answerType);
  }

  /** Waits for the answer, and throws it as a {@link Refusal} if it is one. */
  private <T> T ask(HttpMethod method, String uri, @Nullable Object body, Class<T> answerType) {
    RequestOptions request =
        request(method, uri)
            .putHeader("Content-Type", "application/json")
            .setIdleTimeout(ANSWER_MILLIS);
    Buffer sent =
        body == null
            ? Buffer.buffer()
            : Buffer.buffer(Uncheck.get(() -> Json.MAPPER.writeValueAsBytes(body)));
    return Json.read(fetch(request, sent).await().indefinitely().toString(), answerType);
  }

  /** Answers the route with what the same route of the audit service says. */
  public Uni<Void> forward(RoutingContext route) {
    String query = route.request().query();
    return forward(route.normalizedPath() + (query == null ? "" : "?" + query), route);
  }

  public Uni<Void> forward(String uri, RoutingContext route) {
    RequestOptions request = request(route.request().method(), uri);
    for (String name : REQUEST_HEADERS) {
      route.request().headers().getAll(name).forEach(value -> request.addHeader(name, value));
    }
    return relay(request, route);
  }

  private Uni<Buffer> fetch(RequestOptions options, Buffer body) {
    return exchange(
        () ->
            client
                .request(options)
                .compose(request -> request.send(body))
                .map(AuditService::authorised)
                .compose(answer -> answer.body().map(read -> unlessRefused(answer, read))));
  }

  private static Buffer unlessRefused(HttpClientResponse answer, Buffer body) {
    if (answer.statusCode() < 300) {
      return body;
    }
    Refusal.ProblemDocument problem = Json.read(body.toString(), Refusal.ProblemDocument.class);
    throw new Refusal(
        answer.statusCode(),
        requireNonNullElse(problem.detail(), "the audit service is not ready"),
        requireNonNullElse(problem.problems(), List.of()));
  }

  private Uni<Void> relay(RequestOptions options, RoutingContext route) {
    return exchange(
        () ->
            client
                .request(options)
                .onSuccess(request -> route.addEndHandler().onFailure(gone -> request.reset()))
                .compose(request -> request.send(Buffer.buffer()))
                .map(AuditService::authorised)
                .compose(answer -> copy(answer, route.response())));
  }

  // A broken answer breaks the client's connection too, so that half of it never looks whole.
  private static Future<Void> copy(HttpClientResponse answer, HttpServerResponse response) {
    response.setStatusCode(answer.statusCode()).setChunked(true);
    for (String name : RESPONSE_HEADERS) {
      answer.headers().getAll(name).forEach(value -> response.putHeader(name, value));
    }
    response.putHeader("Cache-Control", "no-store").putHeader("X-Content-Type-Options", "nosniff");
    return answer
        .pipe()
        .endOnFailure(false)
        .to(response)
        .onFailure(broken -> response.reset())
        .otherwiseEmpty();
  }

  private static HttpClientResponse authorised(HttpClientResponse answer) {
    if (answer.statusCode() == 401) {
      throw new Refusal(502, "the gateway and the audit service differ in TIEOUT_AUDIT_TOKEN");
    }
    return answer;
  }

  // On the event loop, since a body that arrives before its handler is set is lost.
  private <T> Uni<T> exchange(Supplier<Future<T>> exchange) {
    return Uni.createFrom()
        .completionStage(() -> exchange.get().toCompletionStage())
        .runSubscriptionOn(action -> vertx.getOrCreateContext().runOnContext(none -> action.run()))
        .onFailure(failure -> !(failure instanceof Refusal))
        .transform(failure -> new Refusal(503, "the audit service is out of reach"));
  }

  private RequestOptions request(HttpMethod method, String uri) {
    return new RequestOptions()
        .setAbsoluteURI(address.toString())
        .setURI(uri)
        .setMethod(method)
        .setConnectTimeout(CONNECT_MILLIS)
        .putHeader("Authorization", authorization);
  }
}
