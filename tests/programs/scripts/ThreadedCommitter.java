import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Algorithm 1, with calls from a pool that all actors share, beside those of the step. */
public final class ThreadedCommitter extends FileOutputCommitter {
  private static final ExecutorService SHARED = Executors.newCachedThreadPool();
  private static final long[] BALLAST = new long[4 << 20];

  public ThreadedCommitter(Path table, TaskAttemptContext task) throws IOException {
    super(table, task);
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    Path journal = new Path(getWorkPath().getParent(), task.getTaskAttemptID() + ".journal");
    FileSystem files = journal.getFileSystem(task.getConfiguration());
    Future<Boolean> look;
    try (FSDataOutputStream entry = files.create(journal)) {
      look = SHARED.submit(() -> files.exists(journal));
      entry.writeUTF("committing");
    }
    await(look);
    int safepoints = task.getConfiguration().getInt("slow.safepoints", 0);
    look =
        SHARED.submit(
            () -> {
              for (int count = 0; count < safepoints; ++count) {
                passSlowSafepoint();
              }
              return files.exists(journal);
            });
    files.delete(journal, false);
    await(look);
    super.commitTask(task);
  }

  /** The JVM must stop all threads for their stacks, and cannot stop one within a copy. */
  private static void passSlowSafepoint() throws IOException {
    Future<Boolean> stacks = SHARED.submit(() -> Thread.getAllStackTraces().isEmpty());
    while (!stacks.isDone()) {
      System.arraycopy(BALLAST, 0, BALLAST, 1, BALLAST.length - 1);
    }
    await(stacks);
  }

  private static void await(Future<Boolean> look) throws IOException {
    try {
      look.get();
    } catch (InterruptedException | ExecutionException error) {
      throw new IOException(error);
    }
  }
}
