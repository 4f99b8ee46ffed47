// The departures in listings. Several can show in one listing of objects, so each accounts for
// single entries, and a listing is explained only if every stray entry is.

#include <algorithm>
#include <array>

#include "scenarios/conformance/departures.h"

namespace revenant::scenarios::conformance {
namespace {

/// An entry that only one of the two listed.
struct UnmatchedEntry {
  const sim::DirectoryEntry& entry;
  bool is_missing;  ///< From the server's listing. Otherwise only the server has it.
  const s3::ListObjects& request;
  const Answer& server;
  const Ledger& before;
};

/// The order of a walk through directories, in which "/" comes before any other character.
bool walks_before(std::string left, std::string right) {
  std::ranges::replace(left, '/', '\0');
  std::ranges::replace(right, '/', '\0');
  return left < right;
}

std::string collapsed(std::string key) {
  const auto doubled = [](char left, char right) { return left == '/' && right == '/'; };
  key.erase(std::unique(key.begin(), key.end(), doubled), key.end());
  return key;
}

bool is_emptied(const std::string& folder, const Ledger& before) {
  return before.ever_held_under(folder) && !before.holds_under(folder);
}

bool collides_with_folder(const UnmatchedEntry& stray) {
  const std::string& path = stray.entry.path;
  const std::string key = path.substr(0, path.rfind('/'));
  return (stray.before.ever_written.contains(key) || key == stray.request.after) &&
         stray.before.ever_held_under(key + '/') && (stray.is_missing || path == key + '/');
}

bool has_collapsed_segment(const UnmatchedEntry& stray) {
  const std::string& path = stray.entry.path;
  if (stray.is_missing) return collapsed(path) != path;
  return std::ranges::any_of(stray.before.objects, [&](const auto& object) {
    return object.first != path && collapsed(object.first) == path;
  });
}

bool is_emptied_prefix(const UnmatchedEntry& stray) {
  return !stray.is_missing && stray.entry.is_directory &&
         is_emptied(stray.entry.path, stray.before);
}

bool is_across_start(const UnmatchedEntry& stray) {
  const std::string& path = stray.entry.path;
  const std::string& after = stray.request.after;
  const bool exists = stray.entry.is_directory ? stray.before.holds_under(path)
                                               : stray.before.objects.contains(path);
  return !after.empty() && exists && (after < path) == stray.is_missing &&
         walks_before(after, path) != stray.is_missing;
}

bool comes_of_start_in_folder(const UnmatchedEntry& stray) {
  const s3::ListObjects& request = stray.request;
  if (stray.is_missing || !request.delimited) return false;
  const std::string& path = stray.entry.path;
  if (request.after == request.prefix && request.after.ends_with('/'))
    return !path.starts_with(request.prefix);
  const std::size_t slash = request.after.find('/', request.prefix.size());
  return slash != std::string::npos && path.starts_with(request.after.substr(0, slash + 1));
}

bool follows_page_ending_in_marker(const UnmatchedEntry& stray) {
  const auto& entries = stray.server.entries;
  const std::string& last = entries.empty() ? stray.request.after : entries.back().path;
  return stray.is_missing && entries.size() % stray.server.page_size == 0 && last.ends_with('/') &&
         stray.before.objects.contains(last) && last < stray.entry.path;
}

bool follows_emptied_folder(const UnmatchedEntry& stray) {
  const auto& entries = stray.server.entries;
  const auto left_empty_folder = [&](const std::string& key) {
    const std::string folder = key.substr(0, key.rfind('/') + 1);
    return is_emptied(folder, stray.before) && walks_before(folder, stray.entry.path);
  };
  return stray.is_missing && stray.server.page_size <= stray.before.ever_written.size() &&
         (entries.empty() || walks_before(entries.back().path, stray.entry.path)) &&
         std::ranges::any_of(stray.before.ever_written, left_empty_folder);
}

bool follows_page_ending_in_prefix(const UnmatchedEntry& stray) {
  const std::string& prefix = stray.request.prefix;
  if (prefix.empty() || prefix.ends_with('/') || stray.server.pages < 2) return false;
  const std::string& path = stray.entry.path;
  return std::ranges::any_of(stray.server.entries, [&](const sim::DirectoryEntry& folder) {
    return folder.is_directory && walks_before(folder.path, path) &&
           stray.is_missing != path.starts_with(folder.path);
  });
}

using Excuse = bool (*)(const UnmatchedEntry&);
constexpr std::array<Excuse, 8> kExcuses{collides_with_folder,     has_collapsed_segment,
                                         is_emptied_prefix,        is_across_start,
                                         comes_of_start_in_folder, follows_page_ending_in_marker,
                                         follows_emptied_folder,   follows_page_ending_in_prefix};

/// The stray entries, if the listing is otherwise sound and each of them has an excuse.
std::optional<std::vector<UnmatchedEntry>> excused_strays(const Exchange& exchange,
                                                          const Ledger& before) {
  const auto& [request, model, server] = exchange;
  const auto* list = std::get_if<s3::ListObjects>(&request);
  if (list == nullptr || server.error || server.strayed || server.overfull) return std::nullopt;
  const auto ascends = [&](const auto& order) {
    return std::ranges::adjacent_find(server.entries, std::not_fn(order),
                                      &sim::DirectoryEntry::path) == server.entries.end();
  };
  if (!ascends(std::less<>{}) && !ascends(walks_before)) return std::nullopt;
  std::vector<UnmatchedEntry> strays;
  for (const bool is_missing : {true, false}) {
    for (const sim::DirectoryEntry& entry : (is_missing ? model : server).entries) {
      if (std::ranges::count((is_missing ? server : model).entries, entry) > 0) continue;
      const UnmatchedEntry& stray =
          strays.emplace_back(UnmatchedEntry{entry, is_missing, *list, server, before});
      if (std::ranges::none_of(kExcuses, [&](Excuse excuse) { return excuse(stray); }))
        return std::nullopt;
    }
  }
  return strays;
}

template <Excuse kExcuse>
bool listing_shows(const Exchange& exchange, const Ledger& before) {
  const auto strays = excused_strays(exchange, before);
  return strays && std::ranges::any_of(*strays, kExcuse);
}

bool sorts_by_segment(const Exchange& exchange, const Ledger& before) {
  const auto strays = excused_strays(exchange, before);
  return strays && std::ranges::all_of(*strays, is_across_start);
}

const s3::ListUploads* uploads_listed(const Exchange& exchange) {
  const Answer& server = exchange.server;
  return server.error || server.strayed || server.overfull
             ? nullptr
             : std::get_if<s3::ListUploads>(&exchange.request);
}

bool needs_whole_key(const Exchange& exchange, const Ledger& /*before*/) {
  const auto* list = uploads_listed(exchange);
  if (list == nullptr) return false;
  auto of_key = exchange.model.uploads;
  std::erase_if(of_key, [&](const auto& name) { return name.key != list->prefix; });
  return of_key == exchange.server.uploads;
}

bool leaves_uploads_unsorted(const Exchange& exchange, const Ledger& /*before*/) {
  return uploads_listed(exchange) != nullptr &&
         std::ranges::is_permutation(exchange.model.uploads, exchange.server.uploads);
}

bool collapses_segment(const Exchange& exchange, const Ledger& before) {
  const auto* list = uploads_listed(exchange);
  if (list == nullptr) return listing_shows<has_collapsed_segment>(exchange, before);
  auto uploads = exchange.model.uploads;
  for (s3::UploadName& name : uploads) name.key = collapsed(name.key);
  if (uploads == exchange.model.uploads) return false;
  std::erase_if(uploads, [&](const auto& name) { return !name.key.starts_with(list->prefix); });
  return std::ranges::is_permutation(uploads, exchange.server.uploads);
}

}  // namespace

std::span<const Departure> listing_departures() {
  using enum Departure::StateAfter;
  static constexpr auto kAll = std::to_array<Departure>({
      {"empty-segment-dropped", "x//y is listed as x/y", kSeaweed, same_state, collapses_segment},
      {"uploads-listed-by-whole-key", "a listing of uploads takes its prefix as a whole key",
       kMinio, same_state, needs_whole_key},
      {"uploads-unsorted", "uploads are listed in another order", kSeaweed, same_state,
       leaves_uploads_unsorted},
      {"key-and-folder-collide", "with keys f and f/c, a listing loses one", kBoth, same_state,
       listing_shows<collides_with_folder>},
      {"sorted-by-segment", "b/1 is listed before b-x", kSeaweed, same_state, sorts_by_segment},
      {"start-in-folder-strays",
       "with a delimiter, a listing that starts within a folder has entries that do not belong to "
       "it",
       kSeaweed, same_state, listing_shows<comes_of_start_in_folder>},
      {"emptied-prefix-listed", "a common prefix outlives its last key", kSeaweed, same_state,
       listing_shows<is_emptied_prefix>},
      {"paging-ends-at-marker", "keys are lost after a page that ends in a directory marker", kBoth,
       same_state, listing_shows<follows_page_ending_in_marker>},
      {"paging-ends-at-emptied-folder", "with small pages, keys are lost after emptied folders",
       kSeaweed, same_state, listing_shows<follows_emptied_folder>},
      {"paging-strays-after-prefix",
       "under a prefix that ends within a name, the page after a common prefix is wrong", kSeaweed,
       same_state, listing_shows<follows_page_ending_in_prefix>},
  });
  return kAll;
}

}  // namespace revenant::scenarios::conformance
