package dev.tieout.localstack;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on the loopback address, the only one that local servers listen on. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";

  // Below the range that systems give to outgoing connections, one of which could otherwise take
  // a server's port while that server starts or restarts.
  private static final int FIRST_PORT = 12_000;
  private static final int LAST_PORT = 32_000;
  private static final int ATTEMPTS = 1_000;
  private static final int TIMEOUT_MILLIS = 5_000;
  private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

  private Loopback() {}

  /** A port that nothing listens on and that this process has not handed out before. */
  public static int freePort() {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
      if (HANDED_OUT.add(port) && isFree(port)) {
        return port;
      }
    }
    throw new StackException("no port is free on " + HOST);
  }

  /** Keeps a port that the user chose from being handed out. */
  static void reserve(int port) {
    if (!isFree(port)) {
      throw new StackException(
          "port " + port + " is in use or not open to this user. Choose another with --port.");
    }
    HANDED_OUT.add(port);
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }

  /** Whether the server replies to a greeting. A frozen process still accepts connections. */
  static boolean replies(int port, byte[] greeting) {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.getOutputStream().write(greeting);
      return socket.getInputStream().read() >= 0;
    } catch (IOException silent) {
      return false;
    }
  }

  public static boolean answersOk(int port, String path) {
    try {
      HttpURLConnection request =
          (HttpURLConnection) URI.create(url(port) + path).toURL().openConnection(Proxy.NO_PROXY);
      request.setConnectTimeout(TIMEOUT_MILLIS);
      request.setReadTimeout(TIMEOUT_MILLIS);
      try {
        return request.getResponseCode() == HttpURLConnection.HTTP_OK;
      } finally {
        request.disconnect();
      }
    } catch (IOException silent) {
      return false;
    }
  }

  static String url(int port) {
    return "http://" + HOST + ":" + port;
  }
}
