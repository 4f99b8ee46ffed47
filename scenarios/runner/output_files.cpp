#include "scenarios/runner/output_files.h"

#include <cstdio>
#include <fstream>
#include <iterator>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "faults/plan/bad_input.h"

namespace revenant::scenarios {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_write(const fs::path& path, const std::error_code& cause) {
  throw faults::BadInput(fmt::format("cannot write {}: {}", path.string(), cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Writes `content` beside `path` under a hidden name, and returns what `place` then does with it.
std::error_code write_aside(const fs::path& path, const std::string& content,
                            int (*place)(const char* aside, const char* target)) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) refuse_to_write(path, error);
  const fs::path aside = path.parent_path() / fmt::format(".revenant-{}.tmp", getpid());
  std::ofstream file(aside, std::ios::binary);
  file << content;
  file.close();
  if (file.fail() || place(aside.c_str(), path.c_str()) != 0) error = last_error();
  std::error_code ignored;
  fs::remove(aside, ignored);
  return error;
}

/// Some filesystems have only one of these two ways.
int place_if_absent(const char* aside, const char* target) {
  if (renameat2(AT_FDCWD, aside, AT_FDCWD, target, RENAME_NOREPLACE) == 0) return 0;
  return errno == EEXIST ? -1 : link(aside, target);
}

}  // namespace

void check_writable(const fs::path& folder) {
  if (folder.empty()) throw faults::BadInput("the name of an output folder is empty");
  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (!fs::exists(existing, error) && existing.has_relative_path())
    existing = existing.parent_path();
  if (!fs::is_directory(existing, error))
    refuse_to_write(folder, std::make_error_code(std::errc::not_a_directory));
  if (access(existing.c_str(), W_OK | X_OK) != 0) refuse_to_write(folder, last_error());
}

void write_atomically(const fs::path& path, const std::string& content) {
  if (const std::error_code error = write_aside(path, content, std::rename))
    refuse_to_write(path, error);
}

fs::path save_case(const fs::path& folder, const std::string& stem, const std::string& content) {
  for (int copy = 1;; ++copy) {
    fs::path path = folder / (copy == 1 ? stem + ".json" : fmt::format("{}-{}.json", stem, copy));
    std::error_code error = write_aside(path, content, place_if_absent);
    if (!error) return path;
    if (error != std::errc::file_exists) refuse_to_write(path, error);
    if (fs::file_size(path, error) != content.size()) continue;
    std::ifstream existing(path, std::ios::binary);
    if (std::equal(content.begin(), content.end(), std::istreambuf_iterator<char>(existing)))
      return path;
  }
}

}  // namespace revenant::scenarios
