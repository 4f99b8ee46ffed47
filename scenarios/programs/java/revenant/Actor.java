package revenant;

import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A task attempt or a coordinator, with a thread and a committer of its own. Its requests carry its
 * user name, while to the committer all actors are the user "revenant", as in one real job.
 */
final class Actor {
  private static final ThreadLocal<Actor> CURRENT = new ThreadLocal<>();

  private final UserGroupInformation user;
  private final ExecutorService steps = Executors.newSingleThreadExecutor(this::newStepThread);
  private final Semaphore wakings = new Semaphore(0);
  private volatile Consumer<Form> teller;
  private Future<?> lastStep;
  private Committer committer;

  Actor(String name) {
    user =
        UserGroupInformation.createProxyUser(
            "revenant", UserGroupInformation.createRemoteUser(name));
  }

  static Actor current() {
    return CURRENT.get();
  }

  /** If not, a committer has made the thread. */
  static boolean isStepThread() {
    return current() != null;
  }

  Thread newStepThread(Runnable work) {
    PrivilegedAction<Void> asActor =
        () -> {
          CURRENT.set(this);
          work.run();
          return null;
        };
    return new Thread(null, () -> user.doAs(asActor), "step", 0, false);
  }

  /** {@code stepsTeller} takes what the step has to say before its answer. */
  void enqueue(Runnable work, Consumer<Form> stepsTeller) {
    lastStep =
        steps.submit(
            () -> {
              teller = stepsTeller;
              work.run();
            });
  }

  void interrupt() {
    lastStep.cancel(true);
  }

  void sleep(long milliseconds) throws InterruptedException {
    wakings.drainPermits();
    teller.accept(new Form().with("sleeps", milliseconds));
    wakings.acquire();
  }

  void wake() {
    wakings.release();
  }

  Form perform(Form step, CommitterClass committerClass) throws Exception {
    if (committer == null) {
      committer = committerClass.committerFor(step);
    }
    switch (step.text("step")) {
      case "set_up_job" -> committer.setUpJob();
      case "accept_task" -> committer.acceptTask(step.number("unit"), step.text("message"));
      case "recover_task" -> committer.recoverTask(step.number("unit"));
      case "commit_job" -> committer.commitJob();
      case "abort_job" -> committer.abortJob();
      case "set_up_task" -> committer.setUpTask();
      case "abort_task" -> committer.abortTask();
      case "describe" -> {
        return committerClass.describe(committer);
      }
      case "new_file" -> {
        return new Form().with("path", CommitterClass.storePath(committer.newFile(step)));
      }
      case "needs_commit" -> {
        return new Form().with("needs", committer.needsCommit());
      }
      case "commit_task" -> {
        return new Form().with("message", committer.commitTask());
      }
      default -> throw new IllegalArgumentException(step.toString());
    }
    return new Form();
  }

  /** Its requests must fail by now. */
  void stop() throws IOException, InterruptedException {
    // A step can swallow an interrupt and wait on, as the manifest committer does for a minute.
    do {
      steps.shutdownNow();
    } while (!steps.awaitTermination(10, TimeUnit.MILLISECONDS));
    if (committer != null) {
      committer.release();
    }
    FileSystem.closeAllForUGI(user);
  }
}
