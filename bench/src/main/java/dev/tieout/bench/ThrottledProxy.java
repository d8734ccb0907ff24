package dev.tieout.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A slow or distant link to a port on this machine. All of its connections share its speed. */
final class ThrottledProxy implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 64, LOOPBACK);
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong freeAt = new AtomicLong(System.nanoTime());
  private final int serverPort;
  private final long nanosPerByte;
  private final long nanosOneWay;

  private interface Step {
    void run() throws IOException, InterruptedException;
  }

  /** An empty one ends the connection. */
  private record Packet(ByteBuffer bytes, long arrival) {}

  ThrottledProxy(int serverPort, long bitsPerSecond, Duration roundTrip) throws IOException {
    this.nanosOneWay = roundTrip.toNanos() / 2;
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
    to.setTcpNoDelay(true);
    BlockingQueue<Packet> wire = new LinkedBlockingQueue<>();
    inBackground(() -> deliver(wire, to));
    try {
      byte[] buffer = new byte[8192];
      for (int size; (size = from.getInputStream().read(buffer)) > 0; ) {
        bytes.addAndGet(size);
        long duration = size * nanosPerByte;
        long now = System.nanoTime();
        long sent = freeAt.updateAndGet(free -> Math.max(free, now) + duration);
        waitUntil(sent);
        wire.add(new Packet(ByteBuffer.wrap(Arrays.copyOf(buffer, size)), sent + nanosOneWay));
      }
    } finally {
      wire.add(new Packet(ByteBuffer.allocate(0), 0));
    }
  }

  private static void deliver(BlockingQueue<Packet> wire, Socket to)
      throws IOException, InterruptedException {
    try (to) {
      for (Packet packet = wire.take(); packet.bytes().hasRemaining(); packet = wire.take()) {
        waitUntil(packet.arrival());
        to.getOutputStream().write(packet.bytes().array());
      }
    }
  }

  private static void waitUntil(long nanoTime) {
    while (System.nanoTime() < nanoTime) {
      LockSupport.parkNanos(nanoTime - System.nanoTime());
    }
  }

  private static void inBackground(Step step) {
    Thread thread =
        new Thread(
            () -> {
              try {
                step.run();
              } catch (IOException | InterruptedException expected) {
                // One end has closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
