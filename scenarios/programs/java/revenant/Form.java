package revenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A message from or to Revenant: named texts on one line, encoded as the query of a URL is. */
final class Form {
  private final Map<String, String> fields = new TreeMap<>();

  static Form parse(String line) {
    Form form = new Form();
    for (String field : line.split("&")) {
      String[] parts = field.split("=", 2);
      form.with(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
    }
    return form;
  }

  Form with(String name, Object value) {
    fields.put(name, value.toString());
    return this;
  }

  /** Empty if there is none. */
  String text(String name) {
    return fields.getOrDefault(name, "");
  }

  int number(String name) {
    return Integer.parseInt(text(name));
  }

  /** The fields whose names start with {@code prefix}, without it. */
  Map<String, String> under(String prefix) {
    Map<String, String> found = new TreeMap<>();
    fields.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), value);
          }
        });
    return found;
  }

  @Override
  public String toString() {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
        .collect(Collectors.joining("&"))
        .replace("+", "%20");
  }
}
