#include "scenarios/programs/spark/table_reader.h"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "model/table/layout.h"
#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/spark/spark_job.h"
#include "sim/storage/core/paths.h"

namespace revenant::scenarios {
namespace {

/// Files of one folder with equal bytes and suffixes are the same to a reader.
std::string name_by_content(const std::string& path, const sim::Bytes& content) {
  const std::string_view name = sim::name_of(path);
  return fmt::format("{}{}", sim::mix(content.hash(), sim::hash_bytes(sim::parent_of(path))),
                     name.substr(std::min(name.find('.'), name.size())));
}

void write_copy(const std::filesystem::path& copy, const sim::Bytes& content) {
  std::filesystem::create_directories(copy.parent_path());
  need(static_cast<bool>(std::ofstream(copy, std::ios::binary) << content.view() << std::flush),
       "cannot write " + copy.string());
}

/// `make_step` gets a new folder for its copies.
Form ask_once(std::uint64_t key,
              const std::function<Form(const std::filesystem::path&)>& make_step) {
  ProgramRun& run = ProgramRun::current();
  const std::string slot = fmt::format("read-{}", key);
  if (const auto known = run.program.sandbox->recall(slot)) return Form::parse(*known);
  Form answer = run.jvm().ask(make_step(run.scratch() / slot));
  run.program.sandbox->remember(slot, answer.line());
  return answer;
}

/// It has "rows", a line for each, or "unreadable".
Form read_file(const std::string& path, const sim::Bytes& content, const std::string& columns) {
  const std::string name = name_by_content(path, content);
  return ask_once(sim::hash_bytes(name + '/' + columns), [&](const std::filesystem::path& folder) {
    write_copy(folder / name, content);
    return Form{{"step", "read_file"}, {"file", folder / name}, {"header_columns", columns}};
  });
}

/// It has "files", a line with `name_by_content` for each that is read, or "unreadable".
Form read_table(const std::map<std::string, sim::Bytes>& files) {
  std::map<std::string, sim::Bytes> copies;
  for (const auto& [path, content] : files)
    copies[fmt::format("{}/{}", sim::parent_of(path), name_by_content(path, content))] = content;
  std::uint64_t key = 0;
  for (const auto& entry : copies) key = sim::mix(key, sim::hash_bytes(entry.first));
  return ask_once(key, [&](const std::filesystem::path& folder) {
    for (const auto& [path, content] : copies) write_copy(folder / path, content);
    return Form{{"step", "read_table"}, {"folder", folder / kSparkTable}};
  });
}

std::string partition_of(const std::string& path) {
  std::string partition;
  std::istringstream folders(sim::parent_of(path));
  for (std::string folder; std::getline(folders, folder, '/');) {
    if (folder.find('=') != std::string::npos) partition += folder + ' ';
  }
  return partition;
}

}  // namespace

// Rows come from single files, since the types that Spark infers depend on what else is there.
TableReading read_with_spark(const std::map<std::string, sim::Bytes>& files,
                             const std::string& header_columns) {
  if (files.empty()) return {};
  const Form table = read_table(files);
  const std::string listed = '\n' + table.text("files");
  TableReading reading{{}, table.text("unreadable"), {}};
  for (const auto& [path, content] : files) {
    if (!table.contains("unreadable") &&
        listed.find('\n' + name_by_content(path, content) + '\n') == std::string::npos) {
      reading.skipped.insert(path);
      continue;
    }
    const Form answer = read_file(path, content, header_columns);
    if (answer.contains("unreadable"))
      reading.error = fmt::format("{}: {}", KeyNames().shape(std::string(model::short_name(path))),
                                  answer.text("unreadable"));
    const std::string partition = partition_of(path);
    std::istringstream rows(answer.text("rows"));
    for (std::string row; std::getline(rows, row);) reading.rows.insert(partition + row);
  }
  return reading;
}

}  // namespace revenant::scenarios
