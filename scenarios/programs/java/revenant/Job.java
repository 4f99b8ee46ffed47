package revenant;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** One attempt of a job, as its coordinator hands it to the tasks. */
final class Job {
  final String name;
  final Path table;
  final JobConf settings;

  /** Null unless the job overwrites. Otherwise it is the directory that a static one replaces. */
  final Path replaced;

  final boolean isDynamic;

  /** Spark's commit protocol once the job is set up, serialized. */
  volatile byte[] protocol;

  Job(JobConf base, Form step) {
    name = step.text("job");
    table = CommitterClass.pathOf(step.text("table"));
    replaced = step.text("replaced").isEmpty() ? null : CommitterClass.pathOf(step.text("replaced"));
    isDynamic = !step.text("dynamic").isEmpty();
    settings = new JobConf(base);
    settings.set("spark.sql.sources.writeJobUUID", name);
    settings.set("mapreduce.job.id", new JobID(name, 0).toString());
    settings.set("mapreduce.job.application.attempt.id", step.text("job_attempt"));
    writeTo(table);
  }

  void writeTo(Path directory) {
    settings.set(FileOutputFormat.OUTDIR, directory.toString());
  }

  JobContext context() {
    return new JobContextImpl(settings, new JobID(name, 0));
  }

  TaskAttemptContext taskContext(int unit, int attempt) {
    TaskAttemptID id = new TaskAttemptID(name, 0, TaskType.MAP, unit, attempt);
    JobConf own = new JobConf(settings);
    own.set("mapreduce.task.id", id.getTaskID().toString());
    own.set("mapreduce.task.attempt.id", id.toString());
    own.setBoolean("mapreduce.task.ismap", true);
    own.setInt("mapreduce.task.partition", unit);
    return new TaskAttemptContextImpl(own, id);
  }
}
