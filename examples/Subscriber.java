import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/**
 * Prints each mismatch event as one line of JSON. It notes its place in a file, so it misses none
 * while it, or the gateway, is down.
 *
 * <p>{@code TIEOUT_TOKEN=... java examples/Subscriber.java http://127.0.0.1:8080 place.txt}
 */
public class Subscriber {
  private static final String MISMATCH = "dev.tieout.mismatch.v1";

  private final Path placeFile;
  private String place;
  private String id = "";
  private String type = "";
  private String data = "";

  Subscriber(Path placeFile) throws IOException {
    this.placeFile = placeFile;
    // Event 0 comes before the first, so a new subscriber gets the whole history.
    this.place = Files.exists(placeFile) ? Files.readString(placeFile).strip() : "0";
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String token = System.getenv("TIEOUT_TOKEN");
    if (arguments.length != 2 || token == null) {
      System.err.println("usage: TIEOUT_TOKEN=... java Subscriber.java GATEWAY_URL PLACE_FILE");
      System.exit(2);
    }
    URI events = URI.create(arguments[0]).resolve("/api/v1/events");
    Subscriber subscriber = new Subscriber(Path.of(arguments[1]));
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    while (true) {
      try {
        subscriber.follow(client, events, token.strip());
      } catch (IOException | UncheckedIOException e) {
        System.err.println("trying again after: " + e);
      }
      Thread.sleep(2000);
    }
  }

  private void follow(HttpClient client, URI events, String token)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(events)
            .header("Authorization", "Bearer " + token)
            .header("Last-Event-ID", place)
            .build();
    HttpResponse<Stream<String>> response =
        client.send(request, HttpResponse.BodyHandlers.ofLines());
    try (Stream<String> lines = response.body()) {
      if (response.statusCode() != 200) {
        lines.forEach(System.err::println);
        if (response.statusCode() < 500) {
          System.exit(1);
        }
        return;
      }
      for (String line : (Iterable<String>) lines::iterator) {
        read(line);
      }
    }
  }

  private void read(String line) throws IOException {
    String value = line.substring(line.indexOf(':') + 1).strip();
    if (line.startsWith("id:")) {
      id = value;
    } else if (line.startsWith("event:")) {
      type = value;
    } else if (line.startsWith("data:")) {
      data = value;
    } else if (line.isEmpty() && !id.equals(place)) {
      if (type.equals(MISMATCH)) {
        System.out.writeBytes((data + "\n").getBytes(StandardCharsets.UTF_8));
      }
      // After the handling: a crash in between repeats an event, and loses none.
      place = id;
      Path draft = Files.writeString(Path.of(placeFile + ".new"), place);
      Files.move(draft, placeFile, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
