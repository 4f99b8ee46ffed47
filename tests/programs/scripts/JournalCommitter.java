import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Hadoop's committer, with a journal in a folder of its own that it reads back before closing. */
public final class JournalCommitter extends FileOutputCommitter {
  private final Path folder;

  public JournalCommitter(Path table, TaskAttemptContext task) throws IOException {
    super(table, task);
    folder = new Path(table, "_journal");
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    super.setupJob(job);
    FileSystem store = folder.getFileSystem(job.getConfiguration());
    Path file = new Path(folder, "a \u00e9+%.log");
    try (FSDataOutputStream journal = store.create(file)) {
      journal.writeInt(1);
      journal.hsync();
      expect(store, file, 1);
      journal.writeInt(2);
    }
    expect(store, file, 2);
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    super.commitJob(job);
    if (!job.getConfiguration().getBoolean("journal.stays", false)) {
      folder.getFileSystem(job.getConfiguration()).delete(folder, true);
    }
  }

  private static void expect(FileSystem store, Path file, int entries) throws IOException {
    try (FSDataInputStream journal = store.open(file)) {
      for (int entry = 1; entry <= entries; entry++) {
        if (journal.readInt() != entry) {
          throw new IOException("the journal is damaged");
        }
      }
    }
  }
}
