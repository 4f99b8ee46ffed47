package revenant;

/** What every class calls in place of {@link Thread#sleep(long)}: see {@link SleepRedirector}. */
public final class Sleep {
  private Sleep() {}

  /** The thread of a step sleeps in simulated time, and any other in real time. */
  public static void sleep(long milliseconds) throws InterruptedException {
    if (Actor.isStepThread() && milliseconds > 0) {
      Actor.current().sleep(milliseconds);
    } else {
      Thread.sleep(milliseconds);
    }
  }
}
