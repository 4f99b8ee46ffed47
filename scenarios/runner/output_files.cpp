#include "scenarios/runner/output_files.h"

#include <fstream>
#include <iterator>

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
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) refuse_to_write(path, error);
  const fs::path aside = path.parent_path() / fmt::format(".revenant-{}.tmp", getpid());
  std::ofstream file(aside, std::ios::binary);
  file << content;
  file.close();
  if (file.fail()) error = last_error();
  if (!error) fs::rename(aside, path, error);
  if (!error) return;
  std::error_code ignored;
  fs::remove(aside, ignored);
  refuse_to_write(path, error);
}

fs::path save_case(const fs::path& folder, const std::string& stem, const std::string& content) {
  for (int copy = 1;; ++copy) {
    fs::path path = folder / (copy == 1 ? stem + ".json" : fmt::format("{}-{}.json", stem, copy));
    std::error_code error;
    if (!fs::exists(path, error)) {
      write_atomically(path, content);
      return path;
    }
    if (fs::file_size(path, error) != content.size()) continue;
    std::ifstream existing(path, std::ios::binary);
    if (std::equal(content.begin(), content.end(), std::istreambuf_iterator<char>(existing)))
      return path;
  }
}

}  // namespace revenant::scenarios
