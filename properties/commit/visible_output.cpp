#include "properties/commit/visible_output.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

namespace revenant::properties {
namespace {

using Hashes = std::multiset<std::uint64_t>;

std::map<model::AttemptId, Hashes> visible_by_attempt(const JobView& view) {
  std::map<model::AttemptId, Hashes> files;
  std::vector<std::uint64_t> copies;
  for (const auto& [path, file] : view.visible) {
    if (const auto attempt = view.attempt_of(file.owner))
      files[*attempt].insert(file.content.hash());
    else if (file.owner != sim::Stamp::mixed && view.belongs_to_job(file.owner))
      copies.push_back(file.content.hash());
  }
  // A coordinator's copy counts for an attempt that wrote those bytes: first for an accepted one
  // that lacks them.
  for (const std::uint64_t hash : copies) {
    std::optional<std::pair<int, model::AttemptId>> best;
    for (const auto& [attempt, output] : view.outputs) {
      const auto wrote = static_cast<std::size_t>(std::ranges::count(output.hashes, hash));
      const bool lacks = !files.contains(attempt) || files[attempt].count(hash) < wrote;
      const int fit = (lacks ? 1 : 0) + (view.is_accepted(attempt) ? 2 : 0);
      if (wrote > 0 && (!best || fit > best->first)) best = {fit, attempt};
    }
    if (best) files[best->second].insert(hash);
  }
  return files;
}

}  // namespace

bool is_accepted_output(const JobView& view, sim::Stamp owner, const sim::Bytes& content) {
  if (const auto attempt = view.attempt_of(owner)) return view.is_accepted(*attempt);
  return owner != sim::Stamp::mixed && std::ranges::any_of(view.outputs, [&](const auto& each) {
           const std::vector<std::uint64_t>& hashes = each.second.hashes;
           return view.is_accepted(each.first) && std::ranges::count(hashes, content.hash()) > 0;
         });
}

std::optional<model::Unit> first_incomplete_unit(const JobView& view) {
  auto visible = visible_by_attempt(view);
  std::vector<bool> whole(view.write.units.count);
  for (const auto& [attempt, output] : view.outputs) {
    const Hashes& shown = visible[attempt];
    const Hashes produced(output.hashes.begin(), output.hashes.end());
    if (output.finished &&
        std::includes(shown.begin(), shown.end(), produced.begin(), produced.end()))
      whole.at(view.write.units.index_of(attempt.unit)) = true;
  }
  const auto gap = std::ranges::find(whole, false);
  if (gap == whole.end()) return std::nullopt;
  return view.write.units.at(static_cast<std::uint32_t>(gap - whole.begin()));
}

std::optional<std::pair<std::string, model::AttemptId>> first_excess(const JobView& view) {
  if (const std::string* twice = view.named_twice;
      twice != nullptr && view.visible.contains(*twice))
    return {{fmt::format("the log names {} twice", model::short_name(*twice)),
             view.attempt_of(view.visible.at(*twice).owner).value_or(model::AttemptId{})}};
  std::set<model::Unit> units;
  for (const auto& [attempt, shown] : visible_by_attempt(view)) {
    if (!units.insert(attempt.unit).second)
      return {{fmt::format("unit {} of \"{}\" has files from two attempts", number(attempt.unit),
                           view.write.table.name),
               attempt}};
    // An attempt may well write two files with the same rows.
    const auto output = view.outputs.find(attempt);
    const Hashes produced = output == view.outputs.end() ? Hashes{}
                                                         : Hashes(output->second.hashes.begin(),
                                                                  output->second.hashes.end());
    for (const std::uint64_t hash : shown) {
      if (shown.count(hash) > std::max<std::size_t>(1, produced.count(hash)))
        return {
            {fmt::format("a file of attempt {} is visible twice", to_string(attempt)), attempt}};
    }
  }
  return std::nullopt;
}

std::string_view verb_of(const sim::StoreChange& change) {
  return change.kind == sim::StoreChange::Kind::removed ? "removed" : "written";
}

}  // namespace revenant::properties
