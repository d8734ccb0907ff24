package dev.tieout.engines;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.function.IORunnable;

/** A link to a server that can stop passing bytes on, and still keep every socket open. */
final class SilentLink implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 64, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean silent;

  SilentLink(String host, int port) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(host, port);
            sockets.addAll(List.of(client, server));
            inBackground(() -> forward(client, server));
            inBackground(() -> forward(server, client));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  void fallSilent() {
    silent = true;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void forward(Socket from, Socket to) throws IOException {
    byte[] bytes = new byte[8192];
    for (int size; (size = from.getInputStream().read(bytes)) > 0 && !silent; ) {
      to.getOutputStream().write(bytes, 0, size);
    }
  }

  private static void inBackground(IORunnable work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException expected) {
                // One end has closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
