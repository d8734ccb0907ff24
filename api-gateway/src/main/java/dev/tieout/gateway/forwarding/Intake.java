package dev.tieout.gateway.forwarding;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.suite.reading.SuiteReader;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Shares the heap between the requests that carry a suite. Each holds a part of it from before its
 * body is read, and only one is parsed at a time, since even a short suite can expand.
 */
@Singleton
public final class Intake {
  /** Of text. Bytes, characters, parsed values and messages take several times as much. */
  private static final int KILOBYTES = 17 * 1024;

  private static final int PATIENCE_SECONDS = 10;
  private static final int MOST_WAITING = 100;

  private final Semaphore room = new Semaphore(KILOBYTES, true);
  private final Semaphore parser = new Semaphore(1, true);

  /** A request's part of the heap, until it is closed. */
  public final class Share implements AutoCloseable {
    private int held;

    private Share(int held) {
      this.held = held;
    }

    /** Does the parsing, and then holds as many characters as it made. */
    public <T> T parse(Supplier<T> parsing, ToLongFunction<T> characters) {
      await(parser, 1);
      try {
        T parsed = parsing.get();
        int more = Math.max(0, kilobytes(characters.applyAsLong(parsed)) - held);
        // To wait here would be to hold what it made without leave.
        if (!room.tryAcquire(more)) {
          throw busy();
        }
        held += more;
        return parsed;
      } finally {
        parser.release();
      }
    }

    @Override
    public void close() {
      room.release(held);
    }
  }

  /** What a route does with a body. */
  public interface Handler<T> {
    T handle(byte[] body, Share share);
  }

  /** Reads the body once there is room for it. A refused one is drained, so its sender is told. */
  public <T> T with(InputStream content, RoutingContext route, int mostBytes, Handler<T> handler)
      throws IOException {
    long declared =
        NumberUtils.toLong(
            route.request().getHeader("Content-Length"),
            route.request().headers().contains("Transfer-Encoding")
                    || route.request().version() == HttpVersion.HTTP_2
                ? mostBytes
                : 0);
    try (Share share = share(declared > mostBytes ? 0 : declared)) {
      byte[] body = content.readNBytes(declared > mostBytes ? 0 : mostBytes + 1);
      if (Math.max(declared, body.length) > mostBytes) {
        throw new Refusal(413, "a suite has at most " + (SuiteReader.MAX_BYTES >> 20) + " MB");
      }
      return handler.handle(body, share);
    } catch (Refusal refusal) {
      IOUtils.skip(content, 4L * mostBytes);
      throw refusal;
    }
  }

  /** Room for a suite of this size. */
  public Share share(long bytes) {
    await(room, kilobytes(bytes));
    return new Share(kilobytes(bytes));
  }

  private static int kilobytes(long bytes) {
    return (int) Math.min(KILOBYTES, bytes / 1024 + 1);
  }

  private static void await(Semaphore semaphore, int permits) {
    try {
      if (semaphore.getQueueLength() >= MOST_WAITING
          || !semaphore.tryAcquire(permits, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        throw busy();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw busy();
    }
  }

  private static Refusal busy() {
    return new Refusal(429, "the gateway is busy with other suites; send this one again");
  }
}
