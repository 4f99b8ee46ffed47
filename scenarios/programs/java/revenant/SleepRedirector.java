package revenant;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads the class path with each call of {@code Thread.sleep(long)} pointed at {@link Sleep}. Only
 * that entry of a class's constant pool changes, and none of its code.
 */
public final class SleepRedirector extends URLClassLoader {
  private static final String TARGET = "revenant/Sleep";
  private static final int COUNT_AT = 8;
  private static final byte TEXT = 1;
  private static final byte CLASS = 7;
  private static final byte METHOD = 10;

  static {
    registerAsParallelCapable();
  }

  public SleepRedirector() throws IOException {
    super(new URL[0], ClassLoader.getPlatformClassLoader());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      addURL(new File(entry).toURI().toURL());
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    URL file = findResource(name.replace('.', '/') + ".class");
    if (file == null || name.startsWith("revenant.")) {
      return super.findClass(name);
    }
    try {
      URLConnection connection = file.openConnection();
      byte[] code;
      try (InputStream stream = connection.getInputStream()) {
        code = redirected(stream.readAllBytes());
      }
      if (code == null) {
        return super.findClass(name);
      }
      CodeSource source =
          connection instanceof JarURLConnection jar
              ? new CodeSource(jar.getJarFileURL(), jar.getJarEntry().getCodeSigners())
              : null;
      return defineClass(name, code, 0, code.length, source);
    } catch (IOException error) {
      throw new ClassNotFoundException(name, error);
    }
  }

  /** Null if the class makes no such call. Chapter 4.4 of the JVM's specification has the format. */
  private static byte[] redirected(byte[] code) {
    ByteBuffer bytes = ByteBuffer.wrap(code);
    int count = bytes.getChar(COUNT_AT);
    int[] starts = new int[count];
    List<Integer> methods = new ArrayList<>();
    int end = COUNT_AT + 2;
    for (int index = 1; index < count; index++) {
      starts[index] = end + 1;
      if (code[end] == METHOD) {
        methods.add(end + 1);
      }
      int size =
          switch (code[end]) {
            case TEXT -> 3 + bytes.getChar(end + 1);
            case 5, 6 -> 9;
            case CLASS, 8, 16, 19, 20 -> 3;
            case 15 -> 4;
            default -> 5;
          };
      // A long or a double takes two numbers.
      index += code[end] == 5 || code[end] == 6 ? 1 : 0;
      end += size;
    }
    for (int method : methods) {
      int owner = starts[bytes.getChar(method)];
      int signature = starts[bytes.getChar(method + 2)];
      if (textAt(bytes, starts[bytes.getChar(signature)]).equals("sleep")
          && textAt(bytes, starts[bytes.getChar(signature + 2)]).equals("(J)V")
          && textAt(bytes, starts[bytes.getChar(owner)]).equals("java/lang/Thread")) {
        bytes.putChar(COUNT_AT, (char) (count + 2)).putChar(method, (char) (count + 1));
        return ByteBuffer.allocate(code.length + TARGET.length() + 6)
            .put(code, 0, end)
            .put(TEXT)
            .putChar((char) TARGET.length())
            .put(TARGET.getBytes(ISO_8859_1))
            .put(CLASS)
            .putChar((char) count)
            .put(code, end, code.length - end)
            .array();
      }
    }
    return null;
  }

  private static String textAt(ByteBuffer bytes, int start) {
    return new String(bytes.array(), start + 2, bytes.getChar(start), ISO_8859_1);
  }
}
