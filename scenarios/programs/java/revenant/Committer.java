package revenant;

import org.apache.hadoop.fs.Path;

/** The steps of one actor, which takes either those of a job or those of a task. */
interface Committer {
  void setUpJob() throws Exception;

  void acceptTask(int unit, String message) throws Exception;

  void recoverTask(int unit) throws Exception;

  void commitJob() throws Exception;

  void abortJob() throws Exception;

  void setUpTask() throws Exception;

  /** Where the task is to write the file that {@code step} describes. */
  Path newFile(Form step) throws Exception;

  boolean needsCommit() throws Exception;

  /** Returns the message for the coordinator. */
  String commitTask() throws Exception;

  void abortTask() throws Exception;

  /** Ends the threads that it keeps between steps. */
  default void release() {}
}
