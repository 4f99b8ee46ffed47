#include "scenarios/programs/process/jvm_reader.h"

#include "scenarios/frontends/webhdfs/gateway.h"

namespace revenant::scenarios {

std::filesystem::path read_directory(const faults::JsonValue& committer,
                                     const std::filesystem::path& folder) {
  const auto directory = committer.find("directory");
  std::error_code error;
  std::filesystem::path path = std::filesystem::weakly_canonical(
      std::filesystem::absolute(folder / (directory ? directory->text() : ".")), error);
  if (error) committer.refuse("cannot find its directory: " + error.message());
  return path;
}

ProgramSpec read_jvm_program(const faults::JsonValue& committer,
                             const std::filesystem::path& folder, sim::StoreKind store) {
  if (store != sim::StoreKind::hdfs)
    committer.refuse(
        R"(Hadoop's classes and Spark reach only the simulated HDFS; add "store": "hdfs")");
  JvmSpec jvm{};
  if (const auto settings = committer.find("settings")) {
    for (const faults::JsonValue& setting : settings->members())
      jvm.load["setting." + setting.key()] = setting.scalar_text();
  }
  return {.command = {},
          .directory = read_directory(committer, folder),
          .front_end = &webhdfs_front_end(),
          .wants_real_clock = true,
          .jvm = std::move(jvm)};
}

}  // namespace revenant::scenarios
