import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A user's own committer, whose tasks write straight into the table. */
public final class InPlaceCommitter extends OutputCommitter {
  private final Path table;

  public InPlaceCommitter(Path table, TaskAttemptContext task) {
    this.table = table;
  }

  public Path getWorkPath() {
    return table;
  }

  @Override
  public void setupJob(JobContext job) {
    try {
      table.getFileSystem(job.getConfiguration()).getContentSummary(table);
    } catch (IOException | UnsupportedOperationException failure) {
      System.out.println("it goes on without the table's size");
    }
  }

  @Override
  public void setupTask(TaskAttemptContext task) {}

  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) {
    return true;
  }

  @Override
  public void commitTask(TaskAttemptContext task) {}

  @Override
  public void abortTask(TaskAttemptContext task) {}
}
