#include <cstdlib>

#include <fmt/format.h>

#include "engine/committers/hadoop/spark_overwrite.h"
#include "scenarios/programs/hadoop/class_committer.h"
#include "scenarios/programs/hadoop/jvm_actor.h"
#include "scenarios/programs/process/jvm_reader.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

namespace fs = std::filesystem;
using faults::JsonValue;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Those of SPARK_HOME, or of the Spark or pyspark that is on PATH. Empty if there is none.
fs::path spark_jars() {
  if (const fs::path home = variable("SPARK_HOME"); !home.empty())
    return fs::absolute(home / "jars");
  const auto submit = executable_of({.command = {"spark-submit"}, .directory = {}});
  if (!submit) return {};
  const fs::path root = submit->parent_path().parent_path();
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(root / "lib", error)) {
    if (fs::path jars = entry.path() / "site-packages/pyspark/jars"; fs::is_directory(jars, error))
      return jars;
  }
  return root / "jars";
}

/// The jars and classes that an entry of a class path stands for.
std::vector<fs::path> files_in(const fs::path& entry) {
  std::error_code error;
  if (fs::is_regular_file(entry, error)) return {entry};
  std::vector<fs::path> files;
  const bool is_wildcard = entry.filename() == "*";
  for (fs::recursive_directory_iterator each(is_wildcard ? entry.parent_path() : entry, error), end;
       !error && each != end; each.increment(error)) {
    if (is_wildcard) each.disable_recursion_pending();
    if (each->path().extension() == (is_wildcard ? ".jar" : ".class"))
      files.push_back(each->path());
  }
  return files;
}

/// Makes one committer, in a world of its own without faults, and asks it what it can do.
Form description_of(const ProgramSpec& program) {
  faults::Trial trial({.plan = faults::Plan{}}, sim::Recording::brief,
                      {std::chrono::minutes(1), {}, ChildProcess::show_life}, {});
  const ProgramRun run(program, trial.world());
  const sim::HostId store = sim::add_store(trial.world(), sim::StoreKind::hdfs).host;
  sim::Host& client = trial.world().add_host({"client", "client"});
  Form description;
  std::ignore = trial.conduct([&] {
    trial.prologue(client, "describe", [&](sim::Process& process) {
      JvmActor actor(process, store,
                     {{"job", "job0"},
                      {"table", "warehouse/table"},
                      {"job_attempt", "0"},
                      {"unit", "0"},
                      {"attempt", "0"}});
      auto answer = actor.step("describe");
      if (!answer) throw faults::ProgramBroke("the class throws " + actor.last_error);
      description = std::move(*answer);
    });
  });
  return description;
}

void take_traits(const Form& description, engine::CommitterTraits& traits) {
  traits.recovers_tasks = description.flag("recovers_tasks");
  traits.repeatable_commit = description.flag("repeatable_commit");
}

void check_class(const ProgramSpec& program, const JsonValue& committer, bool must_overwrite,
                 engine::CommitterTraits& traits) {
  if (const auto class_path = committer.find("class_path")) {
    for (const JsonValue& entry : class_path->one_or_many()) {
      const fs::path path = program.directory / entry.text();
      if (files_in(path).empty()) entry.refuse("there is no jar or class at {}", path.string());
    }
  }
  const Form description = description_of(program);
  if (must_overwrite && !description.flag("overwrites"))
    committer.at("class").refuse(
        "only Spark's protocol can overwrite: name org.apache.spark.sql.execution.datasources."
        "SQLHadoopMapReduceCommitProtocol, and this class in the setting "
        "spark.sql.sources.outputCommitterClass");
  program.sandbox->remember("description", description.line());
  take_traits(description, traits);
}

}  // namespace

ClassCommitter read_class_committer(const JsonValue& committer, const fs::path& folder,
                                    sim::StoreKind store) {
  committer.allow_only({"class", "class_path", "settings", "names", "directory"});
  const std::string name = committer.at("class").text();
  const std::string java_home = variable("JAVA_HOME");
  const auto program = std::make_shared<ProgramSpec>(read_jvm_program(committer, folder, store));
  program->command = {java_home.empty() ? "java" : fs::absolute(java_home + "/bin/java").string()};
  JvmSpec& jvm = program->jvm.value();
  jvm.subject = "the class " + name;
  jvm.load["class"] = name;

  std::vector<std::string> class_path;
  if (const auto given = committer.find("class_path")) {
    for (const JsonValue& entry : given->one_or_many()) {
      class_path.push_back((program->directory / entry.text()).lexically_normal());
      if (class_path.back().find(':') != std::string::npos)
        entry.refuse("a class path has no room for \":\"; give a list");
      std::ranges::copy(files_in(class_path.back()), std::back_inserter(jvm.files));
    }
  }
  if (const std::string inherited = variable("CLASSPATH"); !inherited.empty())
    class_path.push_back(inherited);
  if (const fs::path jars = spark_jars(); !jars.empty()) class_path.push_back(jars / "*");
  jvm.arguments = [class_path](const std::string& sources, const std::string& classes) {
    return std::vector<std::string>{"-cp",
                                    fmt::format("{}:{}", classes, fmt::join(class_path, ":")),
                                    sources + "/Launch.java", sources, classes};
  };
  class_path.push_back(jvm.load.line());
  program->sandbox = Sandbox::shared(class_path, true);

  const auto type = std::make_shared<engine::CommitterType>(jvm_committer());
  const auto must_overwrite = std::make_shared<bool>(false);
  type->name = name;
  type->traits.usual_policy = engine::CommitPolicy::spark;
  type->traits.obstacle_to_overwrite = [must_overwrite](const engine::OverwriteUse& use) {
    *must_overwrite = true;
    return engine::obstacle_to_spark_overwrite(use);
  };
  // The shrinker's variants of a scenario are not prepared again.
  take_traits(Form::parse(program->sandbox->recall("description").value_or("")), type->traits);
  jvm.check = [type, must_overwrite](const ProgramSpec& spec, const JsonValue& value) {
    check_class(spec, value, *must_overwrite, type->traits);
  };
  return {program, type};
}

}  // namespace revenant::scenarios
