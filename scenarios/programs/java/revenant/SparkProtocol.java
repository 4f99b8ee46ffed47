package revenant;

import java.io.IOException;
import java.io.Serializable;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.internal.io.FileCommitProtocol.TaskCommitMessage;
import org.apache.spark.internal.io.FileNameSpec;
import org.apache.spark.scheduler.OutputCommitCoordinator;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A {@link FileCommitProtocol}, called as Spark SQL calls it. Its task commit asks for permission
 * halfway, so that runs on a thread of its own, from one step to the next.
 */
final class SparkProtocol implements Committer {
  private static final ThreadLocal<SparkProtocol> COMMITTING = new ThreadLocal<>();

  static {
    // Loading the defaults also initializes classes that fail to once there is a SparkEnv.
    SparkConf conf = new SparkConf(true);
    OutputCommitCoordinator engine =
        new OutputCommitCoordinator(conf, false) {
          @Override
          public boolean canCommit(int stage, int stageAttempt, int partition, int attempt) {
            COMMITTING.get().hasAsked.complete(null);
            return COMMITTING.get().permission.join();
          }
        };
    SparkEnv.set(
        new SparkEnv("revenant", null, null, null, null, null, null, null, null, null, engine, conf));
  }

  private final Job job;
  private final TaskAttemptContext task;
  private final FileCommitProtocol protocol;
  private final Map<Integer, TaskCommitMessage> accepted = new TreeMap<>();
  private final CompletableFuture<Void> hasAsked = new CompletableFuture<>();
  private final CompletableFuture<Boolean> permission = new CompletableFuture<>();
  private final CompletableFuture<TaskCommitMessage> message = new CompletableFuture<>();
  private boolean hasFiles;

  SparkProtocol(Class<?> type, Job job, Form step) {
    this.job = job;
    if (job.protocol == null) {
      protocol =
          FileCommitProtocol.instantiate(
              type.getName(), job.name, job.table.toString(), job.isDynamic);
      if (job.isDynamic) {
        job.writeTo(new Path(job.table, ".spark-staging-" + job.name));
      }
    } else {
      protocol = SerializationUtils.deserialize(job.protocol);
    }
    task = job.taskContext(step.number("unit"), step.number("attempt"));
  }

  /** What comes before the protocol's own set-up is from InsertIntoHadoopFsRelationCommand. */
  @Override
  public void setUpJob() throws IOException {
    FileSystem files = job.table.getFileSystem(job.settings);
    if (job.replaced != null
        && files.exists(job.table)
        && !job.isDynamic
        && files.exists(job.replaced)
        && !protocol.deleteWithJob(files, job.replaced, true)) {
      throw new IOException("cannot clear " + job.replaced);
    }
    protocol.setupJob(job.context());
    job.protocol = SerializationUtils.serialize((Serializable) protocol);
  }

  @Override
  public void acceptTask(int unit, String text) {
    TaskCommitMessage reported = SerializationUtils.deserialize(Base64.getDecoder().decode(text));
    protocol.onTaskCommit(reported);
    accepted.put(unit, reported);
  }

  @Override
  public void recoverTask(int unit) {
    throw new UnsupportedOperationException("Spark recovers no task");
  }

  @Override
  public void commitJob() {
    protocol.commitJob(job.context(), CollectionConverters.asScala(accepted.values()).toList());
  }

  /** Spark aborts no job that it has failed to set up. */
  @Override
  public void abortJob() {
    if (job.protocol != null) {
      protocol.abortJob(job.context());
    }
  }

  @Override
  public void setUpTask() {
    protocol.setupTask(task);
  }

  @Override
  public Path newFile(Form step) {
    hasFiles = true;
    String partition = step.text("partition").replaceFirst("/$", "");
    String suffix = String.format("-c%03d%s", step.number("number"), step.text("suffix"));
    return new Path(
        protocol.newTaskTempFile(
            task, Option.apply(partition.isEmpty() ? null : partition), new FileNameSpec("", suffix)));
  }

  @Override
  public boolean needsCommit() throws Exception {
    Actor.current().newStepThread(this::runCommit).start();
    CompletableFuture.anyOf(hasAsked, message).get();
    return hasAsked.isDone() || hasFiles;
  }

  @Override
  public String commitTask() throws Exception {
    permission.complete(true);
    return Base64.getEncoder().encodeToString(SerializationUtils.serialize(message.get()));
  }

  @Override
  public void abortTask() {
    release();
    protocol.abortTask(task);
  }

  @Override
  public void release() {
    permission.cancel(false);
  }

  private void runCommit() {
    COMMITTING.set(this);
    try {
      TaskContext$.MODULE$.setTaskContext(TaskContext$.MODULE$.empty());
      message.complete(protocol.commitTask(task));
    } catch (Throwable error) {
      message.completeExceptionally(error);
    }
  }
}
