#include "scenarios/runner/wire.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

// Each structured binding stops compiling when its struct gains a field, so none can be forgotten.
namespace cereal {

template <class Archive>
void serialize(Archive& archive, revenant::sim::Measure& measure) {
  auto& [count, total, longest] = measure;
  archive(count, total, longest);
}

template <class Archive>
void serialize(Archive& archive, revenant::sim::CpuUse& cpu) {
  auto& [useful, wasted, total] = cpu;
  archive(useful, wasted, total);
}

template <class Archive>
void serialize(Archive& archive, revenant::sim::Artifact& artifact) {
  auto& [file_name, content, error] = artifact;
  archive(file_name, content, error);
}

template <class Archive>
void serialize(Archive& archive, revenant::reports::StoryLine& line) {
  auto& [time, host, text, is_breach] = line;
  archive(time, host, text, is_breach);
}

template <class Archive>
void serialize(Archive& archive, revenant::reports::Finding& finding) {
  auto& [runs, seed, faults, message, case_text, case_path] = finding;
  archive(runs, seed, faults, message, case_text, case_path);
}

template <class Archive>
void serialize(Archive& archive, revenant::reports::Breakage& breakage) {
  auto& [seed, kind, message] = breakage;
  archive(seed, kind, message);
}

template <class Archive>
void serialize(Archive& archive, revenant::reports::Summary& summary) {
  auto& [runs, digest, events, time, succeeded, failed, struck, reruns, by_fault, by_probe,
         by_failure, cpu, memory, findings, broken, breakages, missing, unreleased, first_success] =
      summary;
  archive(runs, digest, events, time, succeeded, failed, struck, reruns, by_fault, by_probe,
          by_failure, cpu, memory, findings, broken, breakages, missing, unreleased, first_success);
}

template <class Archive>
void serialize(Archive& archive, revenant::scenarios::Parcel& parcel) {
  auto& [summary, headline, story, artifacts] = parcel;
  archive(summary, headline, story, artifacts);
}

}  // namespace cereal

namespace revenant::scenarios {

std::string pack(const Parcel& parcel) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(parcel);
  return bytes.str();
}

Parcel unpack(const std::string& bytes) {
  std::istringstream input(bytes);
  cereal::BinaryInputArchive archive(input);
  Parcel parcel;
  archive(parcel);
  return parcel;
}

}  // namespace revenant::scenarios
