package revenant;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.util.ReflectionUtils;

/** An {@link OutputCommitter}, called as MapReduce calls it. */
final class HadoopCommitter implements Committer {
  private final Job job;
  private final TaskAttemptContext task;
  private final OutputCommitter committer;

  /** {@code type} is the committer's class, or that of its factory or output format. */
  HadoopCommitter(Class<?> type, Job job, Form step) throws Exception {
    this.job = job;
    task = job.taskContext(step.number("unit"), step.number("attempt"));
    if (PathOutputCommitterFactory.class.isAssignableFrom(type)) {
      committer = make(type, PathOutputCommitterFactory.class).createOutputCommitter(job.table, task);
    } else if (OutputFormat.class.isAssignableFrom(type)) {
      committer = make(type, OutputFormat.class).getOutputCommitter(task);
    } else if (OutputCommitter.class.isAssignableFrom(type)) {
      committer = construct(type.asSubclass(OutputCommitter.class));
    } else {
      throw new CommitterClass.Unfit(
          type.getName()
              + " is no OutputCommitter, PathOutputCommitterFactory, OutputFormat or"
              + " FileCommitProtocol");
    }
  }

  boolean recoversTasks() throws IOException {
    return committer.isRecoverySupported(job.context());
  }

  boolean isRepeatable() throws IOException {
    return committer.isCommitJobRepeatable(job.context());
  }

  @Override
  public void setUpJob() throws IOException {
    committer.setupJob(job.context());
  }

  @Override
  public void acceptTask(int unit, String message) {}

  @Override
  public void recoverTask(int unit) throws IOException {
    committer.recoverTask(job.taskContext(unit, 0));
  }

  @Override
  public void commitJob() throws IOException {
    committer.commitJob(job.context());
  }

  @Override
  public void abortJob() throws IOException {
    committer.abortJob(job.context(), JobStatus.State.FAILED);
  }

  @Override
  public void setUpTask() throws IOException {
    committer.setupTask(task);
  }

  @Override
  public Path newFile(Form step) throws Exception {
    return new Path(workPath(), new Path(null, null, step.text("name")));
  }

  @Override
  public boolean needsCommit() throws IOException {
    return committer.needsTaskCommit(task);
  }

  @Override
  public String commitTask() throws IOException {
    committer.commitTask(task);
    return "";
  }

  @Override
  public void abortTask() throws IOException {
    committer.abortTask(task);
  }

  private Path workPath() throws Exception {
    if (committer instanceof PathOutputCommitter known) {
      return known.getWorkPath();
    }
    if (committer instanceof FileOutputCommitter known) {
      return known.getWorkPath((org.apache.hadoop.mapred.TaskAttemptContext) task, job.table);
    }
    try {
      return (Path) committer.getClass().getMethod("getWorkPath").invoke(committer);
    } catch (NoSuchMethodException missing) {
      throw new CommitterClass.Unfit(
          committer.getClass().getName()
              + " has no public getWorkPath(), so nothing says where its tasks write");
    }
  }

  private <T> T make(Class<?> type, Class<T> base) {
    return base.cast(ReflectionUtils.newInstance(type, task.getConfiguration()));
  }

  /** The constructor for a task comes before that for a job, which gives no work path. */
  private OutputCommitter construct(Class<? extends OutputCommitter> type) throws Exception {
    for (Class<?> context :
        new Class<?>[] {TaskAttemptContext.class, JobContext.class}) {
      for (Constructor<?> each : type.getDeclaredConstructors()) {
        if (Arrays.equals(each.getParameterTypes(), new Class<?>[] {Path.class, context})) {
          each.setAccessible(true);
          try {
            return type.cast(each.newInstance(job.table, task));
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof Exception cause ? cause : thrown;
          }
        }
      }
    }
    try {
      type.getDeclaredConstructor();
    } catch (NoSuchMethodException missing) {
      throw new CommitterClass.Unfit(
          type.getName()
              + " has no constructor that takes a Path and a TaskAttemptContext, or nothing;"
              + " name its factory or output format instead");
    }
    return make(type, OutputCommitter.class);
  }
}
