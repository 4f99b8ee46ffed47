package revenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Takes Revenant's steps, and hands each to the actor that it names. It serves many runs. */
public final class Driver {
  private final PrintStream answers = System.out;
  private final Map<String, Actor> actors = new HashMap<>();
  private CommitterClass committerClass;

  private Driver() {}

  public static void serve() throws IOException {
    Driver driver = new Driver();
    System.setOut(System.err);
    Endpoint.labelRequests(() -> Actor.isStepThread() ? "step" : "pool");
    BufferedReader steps = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = steps.readLine(); line != null; line = steps.readLine()) {
      driver.take(Form.parse(line));
    }
  }

  private void take(Form step) {
    Consumer<Form> teller = answer -> answers.println(answer.with("ticket", step.text("ticket")));
    Runnable work = () -> teller.accept(outcomeOf(step));
    if (step.text("user").isEmpty()) {
      work.run();
      return;
    }
    Actor actor = actors.computeIfAbsent(step.text("user"), Actor::new);
    switch (step.text("step")) {
      case "wake" -> actor.wake();
      case "interrupt" -> {
        actor.interrupt();
        actor.enqueue(() -> teller.accept(new Form()), teller);
      }
      default -> actor.enqueue(work, teller);
    }
  }

  private Form outcomeOf(Form step) {
    try {
      return step.text("user").isEmpty()
          ? manage(step)
          : Actor.current().perform(step, committerClass);
    } catch (Throwable error) {
      StringBuilder causes = new StringBuilder();
      boolean isBroken = false;
      for (Throwable cause = error; cause != null; cause = cause.getCause()) {
        causes.append(cause == error ? "" : ", from ").append(cause);
        isBroken |=
            cause instanceof LinkageError
                || cause instanceof VirtualMachineError
                || cause instanceof ClassNotFoundException
                || cause instanceof CommitterClass.Unfit;
      }
      return new Form().with(isBroken ? "broken" : "error", causes);
    }
  }

  private Form manage(Form step) throws Exception {
    switch (step.text("step")) {
      case "load" -> {
        Endpoint.moveTo(step.number("port"));
        committerClass = new CommitterClass(step.text("class"), step.under("setting."));
      }
      case "end_run" -> {
        for (Actor actor : actors.values()) {
          actor.stop();
        }
        actors.clear();
        committerClass.forgetJobs();
      }
      default -> Endpoint.moveTo(step.number("port"));
    }
    return new Form();
  }
}
