#pragma once

#include <filesystem>
#include <string>

#include "sim/kernel/pinned.h"

namespace revenant::testing {

/// A new folder that is removed with all in it.
class ScratchFolder : sim::Pinned {
 public:
  ScratchFolder();
  ~ScratchFolder();

  [[nodiscard]] std::string path(const std::string& name) const { return root_ / name; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content);

 private:
  std::filesystem::path root_;
};

[[nodiscard]] std::string content_of(const std::filesystem::path& file);

[[nodiscard]] inline std::string source_path(const std::string& relative) {
  return REVENANT_SOURCE_DIR "/" + relative;
}

}  // namespace revenant::testing
