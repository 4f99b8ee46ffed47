#include "scenarios/programs/process/jvm_pool.h"

#include <array>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "scenarios/programs/process/launcher.h"
#include "scenarios/programs/process/process_tree.h"

namespace revenant::scenarios {
namespace {

/// With a file of hosts the JVM asks no name server. The first compiler alone, and the simplest
/// collector, cost the least for such short work.
std::string java_options(const std::filesystem::path& home, const std::filesystem::path& sources) {
  std::array<char, HOST_NAME_MAX + 1> own_name{};
  gethostname(own_name.data(), own_name.size() - 1);
  std::ofstream(home / "hosts") << "127.0.0.1 localhost namenode " << own_name.data() << '\n';
  return fmt::format(
      R"(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError -Xmx1g "-Djdk.net.hosts.file={0}/hosts" )"
      R"("-Djava.io.tmpdir={0}" "-Duser.home={0}" "-Dlog4j2.configurationFile={1}/log4j2.properties")",
      home.string(), sources.string());
}

}  // namespace

JvmLease::JvmLease(const ProgramSpec& program) : program_(program) {
  for (int number = 1; !lock_; ++number) {
    slot_ = fmt::format("jvm-{}", number);
    lock_ = program.sandbox->try_lock(slot_ + ".lock");
  }
  const Form kept = Form::parse(program.sandbox->recall(slot_).value_or(""));
  if (kept.empty() || ProcessTree(std::stoi(kept.text("process"))).ending()) {
    start();
    return;
  }
  process = std::stoi(kept.text("process"));
  folder = kept.text("folder");
  streams.emplace(folder);
  user = kept.text("user");
  is_loaded = true;
}

void JvmLease::mark_loaded() {
  const Form kept{{"process", std::to_string(process)}, {"folder", folder}, {"user", user}};
  program_.sandbox->remember(slot_, kept.line());
  is_loaded = true;
}

void JvmLease::start() {
  const Supervised place(*program_.sandbox);
  folder = place.folder();
  user = fresh_key();
  const std::filesystem::path home = folder / "home";
  const std::filesystem::path sources = program_.sandbox->folder() / "java";
  std::filesystem::create_directories(home / "classes");
  streams.emplace(folder);
  ProgramSpec whole = program_;
  for (std::string& word : program_.jvm.value().arguments(sources, home / "classes"))
    whole.command.push_back(std::move(word));
  process = execute_command(
      whole, place,
      {"HOME=" + home.string(), "TMPDIR=" + home.string(), "HADOOP_USER_NAME=" + user,
       "SPARK_LOCAL_IP=127.0.0.1", "JDK_JAVA_OPTIONS=" + java_options(home, sources)});
  place.keep();
}

}  // namespace revenant::scenarios
