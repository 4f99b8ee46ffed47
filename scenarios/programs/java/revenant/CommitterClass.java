package revenant;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.ssl.SSLFactory;

/** The class that a scenario names, with its settings. */
final class CommitterClass {
  /** The class cannot be tested, whatever the faults are. */
  static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit(String reason) {
      super(reason);
    }

    @Override
    public String toString() {
      return getMessage();
    }
  }

  private static final String AUTHORITY = "namenode:9870";

  private final Class<?> type;
  private final JobConf settings = new JobConf();
  private final Map<String, Job> jobs = new ConcurrentHashMap<>();

  CommitterClass(String name, Map<String, String> given) {
    try {
      type = Class.forName(name);
    } catch (ClassNotFoundException missing) {
      throw new Unfit("the class " + name + " is not on the class path");
    }
    // An actor waits in real time while others run.
    settings.set("dfs.webhdfs.socket.read-timeout", "1d");
    settings.setClass("fs.file.impl", NativeLikeLocalFileSystem.class, FileSystem.class);
    settings.set(SSLFactory.KEYSTORES_FACTORY_CLASS_KEY, NoKeyStores.class.getName());
    given.forEach((key, value) -> settings.set(key.replaceFirst("^spark\\.hadoop\\.", ""), value));
    settings.setClass("fs.webhdfs.impl", NativeLikeFileSystem.class, FileSystem.class);
    settings.set(FileSystem.FS_DEFAULT_NAME_KEY, pathOf("").toString());
  }

  static Path pathOf(String storePath) {
    return new Path("webhdfs", AUTHORITY, "/" + storePath);
  }

  static String storePath(Path path) {
    URI uri = path.toUri();
    if (uri.getScheme() != null && !AUTHORITY.equals(uri.getAuthority())) {
      throw new Unfit("it has a task write to " + path + ", which is not in the simulated HDFS");
    }
    return uri.getPath().substring(1);
  }

  /** What the engine must know of it. */
  Form describe(Committer committer) throws IOException {
    Form form = new Form().with("overwrites", isSparkProtocol());
    if (committer instanceof HadoopCommitter hadoop) {
      form.with("recovers_tasks", hadoop.recoversTasks());
      form.with("repeatable_commit", hadoop.isRepeatable());
    }
    return form;
  }

  Committer committerFor(Form step) throws Exception {
    Job job =
        jobs.computeIfAbsent(
            step.text("job") + "/" + step.text("job_attempt"), key -> new Job(settings, step));
    if (!isSparkProtocol()) {
      return new HadoopCommitter(type, job, step);
    }
    // Only a class path with Spark has this class.
    return (Committer)
        Class.forName("revenant.SparkProtocol")
            .getDeclaredConstructor(Class.class, Job.class, Form.class)
            .newInstance(type, job, step);
  }

  void forgetJobs() {
    jobs.clear();
  }

  private boolean isSparkProtocol() {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (each.getName().equals("org.apache.spark.internal.io.FileCommitProtocol")) {
        return true;
      }
    }
    return false;
  }
}
