import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.UUID;

/** Sleeps in its write, and says in an error what it has seen of time and chance. */
public class Sleeper {
  public static void main(String[] arguments) throws Exception {
    BufferedReader steps = new BufferedReader(new InputStreamReader(System.in));
    for (String step = steps.readLine(); step != null; step = steps.readLine()) {
      if (step.contains("\"step\":\"write\"")) {
        Thread.sleep(61_000);
        System.out.println("{\"error\": \"" + UUID.randomUUID() + " at " + Instant.now() + "\"}");
      } else {
        System.out.println("{\"rows\": [], \"history\": null}");
      }
    }
  }
}
