#include "scenarios/programs/spark/visible_rows.h"

#include <sstream>

#include <fmt/core.h>

#include "model/table/layout.h"
#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/spark/spark_job.h"
#include "scenarios/programs/spark/table_reader.h"

namespace revenant::scenarios {
namespace {

struct SparkFile {
  sim::Bytes content;
  sim::Stamp owner = sim::Stamp::none;
};

properties::BatchState state_of(const std::map<std::string, SparkFile>& files,
                                const ScriptRun& script, const std::string& header_columns,
                                sim::EventId from) {
  std::map<std::string, sim::Bytes> contents;
  for (const auto& [path, file] : files) {
    // Spark skips a file without bytes.
    if (!file.content.empty()) contents[path] = file.content;
  }
  TableReading reading = read_with_spark(contents, header_columns);
  properties::BatchState state{from};
  state.rows = std::move(reading.rows);
  state.error = std::move(reading.error);
  for (const auto& [path, file] : files) {
    if (const auto* attempt = script.attempt_of(file.owner);
        attempt != nullptr && script.was_run_again(*attempt) && !reading.skipped.contains(path))
      state.zombie =
          fmt::format("{} from {}, which was run again",
                      KeyNames().shape(std::string(model::short_name(path))), attempt->label());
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

properties::BatchHistory read_batch_history(const ScriptRun& script, const sim::History& history,
                                            const std::string& header_columns) {
  std::map<std::string, SparkFile> visible;
  for (const sim::StoredFile& file : script.files) {
    if (is_read_by_spark(file.path)) visible[file.path] = {file.content};
  }
  properties::BatchHistory batch{
      {state_of(visible, script, header_columns, {})}, script.ending, script.ended};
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
      batch.states.push_back(state_of(visible, script, header_columns, record->event));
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
