package revenant;

import java.net.CookieHandler;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Where the JVM's HTTP requests go, and what they say of the thread that sends them. */
public final class Endpoint {
  private Endpoint() {}

  /** Revenant is the proxy for every host, so a table has the same address in every run. */
  public static void moveTo(int port) {
    ProxySelector.setDefault(ProxySelector.of(new InetSocketAddress("127.0.0.1", port)));
  }

  /** Each request gets a cookie with what {@code sender} gives on its thread. */
  static void labelRequests(Supplier<String> sender) {
    CookieHandler.setDefault(
        new CookieHandler() {
          @Override
          public Map<String, List<String>> get(URI uri, Map<String, List<String>> headers) {
            return Map.of("Cookie", List.of(sender.get()));
          }

          @Override
          public void put(URI uri, Map<String, List<String>> headers) {}
        });
  }
}
