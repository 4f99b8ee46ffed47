#include "faults/input/read_file.h"

#include <array>
#include <cerrno>
#include <set>

#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "model/data/input_error.h"
#include "model/data/schema.h"
#include "model/data/text_encoding.h"

namespace revenant::faults {
namespace {

std::string similar_file_hint(const std::filesystem::path& missing) {
  constexpr std::size_t kMostCompared = 1000;
  std::vector<std::string> names;
  std::error_code ignored;
  for (std::filesystem::directory_iterator
           entry(missing.has_parent_path() ? missing.parent_path() : ".", ignored),
       end;
       entry != end && names.size() < kMostCompared; entry.increment(ignored)) {
    if (entry->path().extension() == missing.extension())
      names.push_back(entry->path().filename().string());
  }
  const auto nearest = nearest_name(missing.filename().string(), names);
  return nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "";
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes) {
  const auto refuse = [&](const std::string& cause) {
    throw BadInput("cannot read {}: {}", path.string(), cause);
  };
  const auto check_size = [&](std::uintmax_t size) {
    if (size > most_mebibytes << 20U)
      refuse(fmt::format("it is larger than the limit of {} MiB", most_mebibytes));
  };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) refuse("it is a folder");
  if (const auto size = std::filesystem::file_size(path, error); !error) check_size(size);
  std::ifstream file(path, std::ios::binary);
  if (const int cause = errno; !file)
    refuse(std::generic_category().message(cause) +
           (cause == ENOENT ? similar_file_hint(path) : ""));
  std::string bytes;
  for (std::array<char, 65536> block{}; file.read(block.data(), block.size()).gcount() > 0;) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(bytes.size());
  }
  if (file.bad()) refuse("a read failed");
  return bytes;
}

std::vector<std::string> json_files_in(const std::vector<std::string>& paths, std::string_view what,
                                       bool descends) {
  namespace fs = std::filesystem;
  std::vector<std::string> all;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      all.push_back(path);
      continue;
    }
    std::set<std::string> found;
    for (fs::recursive_directory_iterator
             entry(path, fs::directory_options::follow_directory_symlink, error),
         end;
         !error && entry != end; entry.increment(error)) {
      if (!descends) entry.disable_recursion_pending();
      if (model::lower_case(entry->path().extension().string()) == ".json" &&
          !entry->path().filename().string().starts_with('.'))
        found.insert(entry->path());
    }
    if (error) throw BadInput("cannot read {}: {}", path, error.message());
    if (found.empty()) throw BadInput("{} holds no {}, so nothing could fail", path, what);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::unique_ptr<JsonDocument> read_json_file(const std::filesystem::path& path) {
  constexpr std::size_t kLargestResultMebibytes = 256;
  constexpr std::size_t kMostResultValues = 2'000'000;
  try {
    std::string text = model::to_utf8(read_file(path, kLargestResultMebibytes));
    if (text.empty()) throw model::InputError("it is empty; did its command run to the end?");
    return std::make_unique<JsonDocument>(path.string(), std::move(text), kMostResultValues);
  } catch (const model::InputError& error) {
    throw BadInput("{}: {}", path.string(), error.what());
  }
}

}  // namespace revenant::faults
