#include "scenarios/cli/ci_environment.h"

#include <cstdlib>

#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "scenarios/cli/option_values.h"

namespace revenant::scenarios {
namespace {

using faults::Shard;

std::uint64_t number_in_variable(const char* name, const char* beside, std::uint64_t least,
                                 std::uint64_t most) {
  const auto text = environment_variable(name);
  if (!text)
    throw faults::BadInput("--shard auto: {} is set, and {} is not; set it too", beside, name);
  return parse_number(fmt::format("--shard auto: {}", name), *text, least, most);
}

/// `first` is the index of the first shard.
std::optional<Shard> shard_in(const char* index, const char* count, std::uint64_t first) {
  if (!environment_variable(index)) return std::nullopt;
  const std::uint64_t shards = number_in_variable(count, index, 1, Shard::kMost);
  return Shard{number_in_variable(index, index, first, first + shards - 1) - first + 1, shards};
}

std::optional<Shard> slurm_array_shard() {
  const char* const id = "SLURM_ARRAY_TASK_ID";
  if (!environment_variable(id)) return std::nullopt;
  const std::uint64_t first = number_in_variable("SLURM_ARRAY_TASK_MIN", id, 0, UINT32_MAX);
  const std::uint64_t last = number_in_variable("SLURM_ARRAY_TASK_MAX", id, first, UINT32_MAX);
  const std::uint64_t count = number_in_variable("SLURM_ARRAY_TASK_COUNT", id, 1, Shard::kMost);
  const std::uint64_t step = count == 1 ? 1 : (last - first) / (count - 1);
  const std::uint64_t offset = number_in_variable(id, id, first, last) - first;
  if (step == 0 || step * (count - 1) != last - first || offset % step != 0)
    throw faults::BadInput("--shard auto: the Slurm array has gaps; say --shard I/N");
  return Shard{offset / step + 1, count};
}

// One of many jobs may itself start many processes.
Shard shard_from_environment() {
  std::optional<Shard> job = slurm_array_shard();
  if (!job) job = shard_in("JOB_COMPLETION_INDEX", "JOB_COMPLETIONS", 0);
  if (!job) job = shard_in("CI_NODE_INDEX", "CI_NODE_TOTAL", 1);
  if (!job && environment_variable("CI_NODE_TOTAL") == "1") job = Shard{};
  std::optional<Shard> process = shard_in("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", 0);
  // A batch script has SLURM_PROCID too, but only what srun starts is a step.
  if (!process && environment_variable("SLURM_STEP_NUM_TASKS"))
    process = shard_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", 0);
  if (!job && !process)
    throw faults::BadInput(
        "--shard auto: this is no Slurm array or step, Kubernetes indexed job, Open MPI rank or "
        "GitLab job; say --shard I/N");
  const Shard outer = job.value_or(Shard{});
  const Shard inner = process.value_or(Shard{});
  if (outer.count * inner.count > Shard::kMost)
    throw faults::BadInput("--shard auto: that is more than {} shards", Shard::kMost);
  return {(outer.index - 1) * inner.count + inner.index, outer.count * inner.count};
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

Shard parse_shard(const std::string& text) {
  if (text == "auto") return shard_from_environment();
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos)
    throw faults::BadInput("--shard: expected I/N, such as 2/4, or auto, found \"{}\"", text);
  const std::uint64_t count =
      parse_number("N of --shard I/N", text.substr(slash + 1), 1, Shard::kMost);
  return {parse_number("I of --shard I/N", text.substr(0, slash), 1, count), count};
}

std::uint64_t first_seed_of_commit(const std::string& text) {
  constexpr std::size_t kShortHash = 7;
  constexpr std::uint64_t kSeedsOfACommit = 10'000'000;
  std::optional<std::string> hash = text;
  if (text == "auto") {
    hash.reset();
    for (const char* name : {"GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT"})
      hash = hash ? hash : environment_variable(name);
  }
  if (!hash)
    throw faults::BadInput(
        "--from-commit auto: none of GITHUB_SHA, CI_COMMIT_SHA and GIT_COMMIT is set; give the "
        "hash");
  if (hash->size() < kShortHash ||
      hash->find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
    throw faults::BadInput(
        "--from-commit: expected 7 or more hex digits, as from git rev-parse HEAD, found \"{}\"",
        *hash);
  return std::stoull(hash->substr(0, kShortHash), nullptr, 16) * kSeedsOfACommit + 1;
}

}  // namespace revenant::scenarios
