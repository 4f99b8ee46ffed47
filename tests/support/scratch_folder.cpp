#include "tests/support/scratch_folder.h"

#include <cstdlib>
#include <fstream>

#include "faults/input/read_file.h"
#include "sim/kernel/check.h"

namespace revenant::testing {

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "revenant-test-XXXXXX";
  sim::check(mkdtemp(pattern.data()) != nullptr, "a scratch folder can be made");
  root_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::write(const std::string& name, const std::string& content) {
  std::ofstream(root_ / name, std::ios::binary) << content;
  return path(name);
}

std::string content_of(const std::filesystem::path& file) { return faults::read_file(file, 64); }

}  // namespace revenant::testing
