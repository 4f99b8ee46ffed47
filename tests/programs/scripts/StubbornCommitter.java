import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Algorithm 1, which after a failed commit swallows one interrupt and waits on. */
public final class StubbornCommitter extends FileOutputCommitter {
  public StubbornCommitter(Path table, TaskAttemptContext task) throws IOException {
    super(table, task);
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    try {
      super.commitJob(job);
    } catch (IOException error) {
      awaitInterrupt();
      awaitInterrupt();
      throw error;
    }
  }

  private static void awaitInterrupt() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException swallowed) {
      // As in the manifest committer's queue of entries.
    }
  }
}
