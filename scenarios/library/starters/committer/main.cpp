// A committer that looks safe. Attempts write hidden files, and only the coordinator moves the
// accepted ones into the table. All attempts of a unit share their hidden names, which is a flaw.

#include <sstream>

#include <revenant/main.h>

using revenant::Decision;
using revenant::Result;
using revenant::Status;

std::string hidden_folder(revenant::CommitContext& context) {
  return context.table() + "/_" + context.job();
}

// Runs on a worker, once for each attempt.
struct Task : revenant::TaskCommitter {
  Task(revenant::CommitContext& context, const revenant::Attempt& attempt)
      : context(context), stem("part-" + attempt.unit) {}

  Status write(const revenant::OutputFile& file) override {
    const std::string hidden = file.path(hidden_folder(context), stem);
    moves += hidden + '\n' + file.path(context.table(), stem) + '\n';
    return context.store().write(hidden, file.content);
  }
  Result<std::string> commit() override { return moves; }

  revenant::CommitContext& context;
  std::string stem;
  std::string moves;
};

// Runs on the coordinator, and learns only what `Task::commit` returned.
struct Job : revenant::JobCommitter {
  explicit Job(revenant::CommitContext& context) : context(context) {}

  Status accept(const revenant::Attempt&, const std::string& message) override {
    moves << message;
    return {};
  }
  Result<Decision> commit() override {
    for (std::string from, to; std::getline(moves, from) && std::getline(moves, to);) {
      if (const Status moved = context.store().rename(from, to); !moved)
        return revenant::fail(moved.error());
    }
    return Decision::committed;
  }
  Result<Decision> abort() override { return Decision::aborted; }
  Status clean_up(bool job_has_ended) override {
    return job_has_ended ? context.store().remove_tree(hidden_folder(context)) : Status{};
  }

  revenant::CommitContext& context;
  std::stringstream moves;
};

int main(int argc, char** argv) {
  return revenant::main(argc, argv, {.committers = {revenant::committer<Task, Job>("mine")}});
}
