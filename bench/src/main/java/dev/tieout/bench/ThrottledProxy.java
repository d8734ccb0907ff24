package dev.tieout.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A link of limited speed to a port on this machine. All of its connections share that speed. */
final class ThrottledProxy implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 64, LOOPBACK);
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong freeAt = new AtomicLong(System.nanoTime());
  private final int serverPort;
  private final long nanosPerByte;

  private interface Step {
    void run() throws IOException;
  }

  ThrottledProxy(int serverPort, long bitsPerSecond) throws IOException {
    this.serverPort = serverPort;
    this.nanosPerByte = 8_000_000_000L / bitsPerSecond;
    inBackground(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** The bytes that have crossed, in both directions. */
  long bytes() {
    return bytes.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket client = listener.accept();
      Socket server = new Socket(LOOPBACK, serverPort);
      inBackground(() -> forward(client, server));
      inBackground(() -> forward(server, client));
    }
  }

  private void forward(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[8192];
      for (int size; (size = from.getInputStream().read(buffer)) > 0; ) {
        bytes.addAndGet(size);
        long duration = size * nanosPerByte;
        long now = System.nanoTime();
        long arrival = freeAt.updateAndGet(free -> Math.max(free, now) + duration);
        while (System.nanoTime() < arrival) {
          LockSupport.parkNanos(arrival - System.nanoTime());
        }
        to.getOutputStream().write(buffer, 0, size);
      }
    }
  }

  private static void inBackground(Step step) {
    Thread thread =
        new Thread(
            () -> {
              try {
                step.run();
              } catch (IOException expected) {
                // One end has closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
