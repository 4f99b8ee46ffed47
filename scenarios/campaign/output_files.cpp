#include "scenarios/campaign/output_files.h"

#include <cstdio>
#include <fstream>
#include <iterator>
#include <tuple>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace revenant::scenarios {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_write(const fs::path& path, const std::error_code& cause) {
  throw faults::BadInput("cannot write {}: {}", path.string(), cause.message());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Writes `content` beside `path` under a hidden name, and returns what `place` then does with it.
std::error_code write_aside(
    const fs::path& path, const std::string& content,
    const std::function<int(const char* temporary, const char* target)>& place) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) refuse_to_write(path, error);
  const fs::path temporary = path.parent_path() / fmt::format(".revenant-{}.tmp", getpid());
  std::ofstream file(temporary, std::ios::binary);
  // Before the content, which may be private. Only root can give a file away.
  if (struct stat old{}; stat(path.c_str(), &old) == 0) {
    std::ignore = chown(temporary.c_str(), old.st_uid, old.st_gid);
    chmod(temporary.c_str(), old.st_mode & ALLPERMS);
  }
  file << content;
  file.close();
  if (file.fail() || place(temporary.c_str(), path.c_str()) != 0) error = last_error();
  std::error_code ignored;
  fs::remove(temporary, ignored);
  return error;
}

/// Where the links at `path` lead, whether or not a file is there.
fs::path target_of(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code no_link;
  for (int links = 0; fs::is_symlink(path, no_link); ++links) {
    if (links == kMostLinks)
      refuse_to_write(path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
    path = path.parent_path() / fs::read_symlink(path, no_link);
  }
  return path;
}

/// Names a file's kind, where the filesystem has such attributes. So a dump is still known after
/// its query has gained a column.
constexpr const char* kKindAttribute = "user.revenant.output";

/// An attribute outlives an edit in place, and the size shows most of those.
std::string mark_of(const fs::path& path, const OutputKind& kind) {
  std::error_code absent;
  return fmt::format("{} of {} bytes", kind.name, fs::file_size(path, absent));
}

bool is_marked(const fs::path& path, const OutputKind& kind) {
  const std::string expected = mark_of(path, kind);
  std::string mark(expected.size(), '\0');
  return getxattr(path.c_str(), kKindAttribute, mark.data(), mark.size()) > 0 && mark == expected;
}

bool holds(const fs::path& path, const std::string& content) {
  if (std::error_code absent; fs::file_size(path, absent) != content.size()) return false;
  std::ifstream file(path, std::ios::binary);
  return std::equal(content.begin(), content.end(), std::istreambuf_iterator<char>(file));
}

bool is_of_kind(const fs::path& path, const OutputKind& kind) {
  constexpr std::size_t kBeginning = 4096;
  if (is_marked(path, kind)) return true;
  std::string head(std::max(kBeginning, kind.start.size()), '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(head.data(), std::ssize(head));
  head.resize(static_cast<std::size_t>(file.gcount()));
  return head.starts_with(kind.start) && head.find(kind.mark) != std::string::npos;
}

/// Some filesystems have only one of these two ways.
int place_if_absent(const char* temporary, const char* target) {
  if (renameat2(AT_FDCWD, temporary, AT_FDCWD, target, RENAME_NOREPLACE) == 0) return 0;
  return errno == EEXIST ? -1 : link(temporary, target);
}

/// Copies `path` to the first free one of `path`.~1~, `path`.~2~ and so on.
fs::path back_up(const fs::path& path) {
  for (int copy = 1;; ++copy) {
    fs::path backup = fmt::format("{}.~{}~", path.string(), copy);
    std::error_code error;
    if (fs::copy_file(path, backup, error)) return backup;
    if (error != std::errc::file_exists) refuse_to_write(backup, error);
  }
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

void check_replaceable(const fs::path& path, const OutputKind& kind) {
  std::error_code error;
  if (!fs::exists(target_of(path), error)) return;
  if (!fs::is_regular_file(path, error) ||
      (fs::file_size(path, error) > 0 && !is_of_kind(path, kind)))
    throw faults::BadInput(
        "{} is there and is not {}, so it is not replaced; remove it, or choose another name",
        path.string(), kind.name);
  if (access(path.c_str(), W_OK) != 0) refuse_to_write(path, last_error());
}

std::optional<fs::path> write_output(const fs::path& path, const OutputKind& kind,
                                     const std::string& content) {
  check_replaceable(path, kind);
  std::optional<fs::path> backup;
  if (std::error_code absent; kind.may_be_users && !fs::is_empty(path, absent) && !absent &&
                              !is_marked(path, kind) && !holds(path, content))
    backup = back_up(path);
  const auto mark_and_place = [&](const char* temporary, const char* target) {
    const std::string mark = mark_of(temporary, kind);
    setxattr(temporary, kKindAttribute, mark.data(), mark.size(), 0);
    return std::rename(temporary, target);
  };
  if (const std::error_code error = write_aside(target_of(path), content, mark_and_place))
    refuse_to_write(path, error);
  return backup;
}

fs::path save_case(const fs::path& folder, const std::string& stem, const std::string& content) {
  for (int copy = 1;; ++copy) {
    fs::path path = folder / (copy == 1 ? stem + ".json" : fmt::format("{}-{}.json", stem, copy));
    std::error_code error = write_aside(path, content, place_if_absent);
    if (!error) return path;
    if (error != std::errc::file_exists) refuse_to_write(path, error);
    if (holds(path, content)) return path;
  }
}

}  // namespace revenant::scenarios
