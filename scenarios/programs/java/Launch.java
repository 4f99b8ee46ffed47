import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Compiles the driver against the user's own Hadoop, and starts it. Its arguments are the folder of
 * the sources, and an empty folder that is on the class path.
 */
final class Launch {
  private Launch() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    if (!has("org.apache.hadoop.mapreduce.OutputCommitter")) {
      System.err.println(
          "Hadoop is not on the class path; point SPARK_HOME at a Spark, or name Hadoop's jars in"
              + " \"class_path\"");
      System.exit(1);
    }
    List<String> words =
        new ArrayList<>(
            List.of("-nowarn", "-proc:none", "-sourcepath", arguments[0], "-d", arguments[1]));
    words.add(Path.of(arguments[0], "revenant", "Driver.java").toString());
    words.add(Path.of(arguments[0], "revenant", "SleepRedirector.java").toString());
    words.add(Path.of(arguments[0], "revenant", "Sleep.java").toString());
    if (has("org.apache.spark.internal.io.FileCommitProtocol")) {
      words.add(Path.of(arguments[0], "revenant", "SparkProtocol.java").toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(String[]::new))
        != 0) {
      System.err.println("the driver does not compile against these jars");
      System.exit(1);
    }
    ClassLoader loader =
        (ClassLoader)
            ClassLoader.getSystemClassLoader()
                .loadClass("revenant.SleepRedirector")
                .getConstructor()
                .newInstance();
    Thread.currentThread().setContextClassLoader(loader);
    loader.loadClass("revenant.Driver").getMethod("serve").invoke(null);
  }

  private static boolean has(String name) {
    return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
  }
}
