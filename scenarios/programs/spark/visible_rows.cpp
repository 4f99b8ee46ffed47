#include "scenarios/programs/spark/visible_rows.h"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "model/table/layout.h"
#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/spark/spark_job.h"
#include "sim/storage/core/paths.h"

namespace revenant::scenarios {
namespace {

struct SparkFile {
  sim::Bytes content;
  sim::Stamp owner = sim::Stamp::none;
};

/// The answer to the step `read`: "rows", a line for each, or "unreadable".
Form rows_of_file(const std::string& path, const sim::Bytes& content) {
  ProgramRun& run = ProgramRun::current();
  const std::string_view name = sim::name_of(path);
  const std::string suffixes(name.substr(std::min(name.find('.'), name.size())));
  const std::string slot =
      fmt::format("rows-{}", sim::mix(content.hash(), sim::hash_bytes(suffixes)));
  if (const auto known = run.program.sandbox->recall(slot)) return Form::parse(*known);
  const std::filesystem::path copy = run.scratch() / (slot + suffixes);
  need(static_cast<bool>(std::ofstream(copy, std::ios::binary) << content.view() << std::flush),
       "cannot write " + copy.string());
  Form answer = run.jvm().ask({{"step", "read"}, {"file", copy}});
  run.program.sandbox->remember(slot, answer.line());
  return answer;
}

properties::BatchState state_of(const std::map<std::string, SparkFile>& files,
                                const ScriptRun& script, sim::EventId from) {
  properties::BatchState state{from};
  for (const auto& [path, file] : files) {
    const auto name = [&whole = path] {
      return KeyNames().shape(std::string(model::short_name(whole)));
    };
    if (const auto* attempt = script.attempt_of(file.owner);
        attempt != nullptr && script.was_run_again(*attempt))
      state.zombie = fmt::format("{} from {}, which was run again", name(), attempt->label());
    // Spark skips a file without bytes.
    if (file.content.empty()) continue;
    const Form answer = rows_of_file(path, file.content);
    if (answer.contains("unreadable"))
      state.error = fmt::format("{}: {}", name(), answer.text("unreadable"));
    std::string partition;
    std::istringstream folders(sim::parent_of(path));
    for (std::string folder; std::getline(folders, folder, '/');) {
      if (folder.find('=') != std::string::npos) partition += folder + ' ';
    }
    std::istringstream rows(answer.text("rows"));
    for (std::string row; std::getline(rows, row);) state.rows.insert(partition + row);
  }
  return state;
}

}  // namespace

std::map<std::string, sim::Bytes> files_after(const ScriptRun& script,
                                              const sim::History& history) {
  std::map<std::string, sim::Bytes> files;
  for (const sim::StoredFile& file : script.files) files[file.path] = file.content;
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    if (change == nullptr) continue;
    files[change->path] = change->content;
    if (change->kind == sim::StoreChange::Kind::removed) files.erase(change->path);
  }
  return files;
}

properties::BatchHistory read_batch_history(const ScriptRun& script, const sim::History& history) {
  std::map<std::string, SparkFile> visible;
  for (const sim::StoredFile& file : script.files) {
    if (is_read_by_spark(file.path)) visible[file.path] = {file.content};
  }
  properties::BatchHistory batch{{state_of(visible, script, {})}, script.ending, script.ended};
  bool has_changed = false;
  for (auto record = history.records.begin(); record != history.records.end(); ++record) {
    const sim::StoreChange* change = record->change();
    if (change == nullptr) continue;
    if (const auto* attempt = script.attempt_of(change->actor);
        attempt != nullptr && script.was_run_again(*attempt))
      batch.has_retried_a_writer = true;
    if (is_read_by_spark(change->path)) {
      has_changed = true;
      visible[change->path] = {change->content, change->owner};
      if (change->kind == sim::StoreChange::Kind::removed) visible.erase(change->path);
    }
    const auto next = std::next(record);
    const bool ends_call =
        next == history.records.end() || next->change() == nullptr || next->cause != record->cause;
    if (ends_call && std::exchange(has_changed, false))
      batch.states.push_back(state_of(visible, script, record->event));
  }
  return batch;
}

// As `HadoopFSUtils.shouldFilterOutPathName`. Parquet's summary files are listed, and have no rows.
bool is_read_by_spark(std::string_view path) {
  const std::string table = std::string(kSparkTable) + '/';
  if (!path.starts_with(table)) return false;
  std::istringstream names{std::string(path.substr(table.size()))};
  for (std::string name; std::getline(names, name, '/');) {
    if (name.starts_with('.') || name.ends_with("._COPYING_") ||
        (name.starts_with('_') && name.find('=') == std::string::npos))
      return false;
  }
  return true;
}

}  // namespace revenant::scenarios
