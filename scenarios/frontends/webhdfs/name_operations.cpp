// The operations that the NameNode answers alone.

#include <nlohmann/json.hpp>

#include "scenarios/frontends/webhdfs/file_request.h"
#include "sim/storage/core/file_store.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/hdfs/files.h"

namespace revenant::scenarios::webhdfs {
namespace {

using faults::Json;

constexpr std::size_t kBlockSize = std::size_t{128} << 20U;

Json status_json(const FileRequest& request, const sim::DirectoryEntry& entry) {
  const std::int64_t modified = request.calendar.unix_milliseconds(entry.modified);
  return {{"pathSuffix", entry.path == request.path ? "" : sim::name_of(entry.path)},
          {"type", entry.is_directory ? "DIRECTORY" : "FILE"},
          {"length", entry.size},
          {"modificationTime", modified},
          {"accessTime", entry.is_directory ? 0 : modified},
          {"blockSize", entry.is_directory ? 0 : kBlockSize},
          {"replication", entry.is_directory ? 0 : 1},
          {"owner", "revenant"},
          {"group", "supergroup"},
          {"permission", entry.is_directory ? "755" : "644"}};
}

Json statuses_json(const FileRequest& request, const std::vector<sim::DirectoryEntry>& entries) {
  Json statuses = Json::array();
  for (const sim::DirectoryEntry& entry : entries) statuses.push_back(status_json(request, entry));
  return {{"FileStatuses", {{"FileStatus", std::move(statuses)}}}};
}

ServedResponse boolean_response(bool value) { return json_response({{"boolean", value}}); }

}  // namespace

ServedResponse get_file_status(const FileRequest& request) {
  return json_response(
      {{"FileStatus", status_json(request, request.call(sim::hdfs::Stat{{request.path}}))}});
}

ServedResponse list_status(const FileRequest& request) {
  return json_response(statuses_json(
      request,
      request.value_of(sim::hdfs::files_on(request.client())->list_directory(request.path))));
}

ServedResponse list_status_batch(const FileRequest& request) {
  const auto after = request.http.parameter("startafter");
  const std::string name = after.value_or(request.http.parameter("startAfter").value_or(""));
  const sim::Listing page = request.call(
      sim::hdfs::List{{request.path}, name.empty() ? "" : sim::child_of(request.path, name)});
  return json_response({{"DirectoryListing",
                         {{"partialListing", statuses_json(request, page.entries)},
                          {"remainingEntries", page.next.empty() ? 0 : 1}}}});
}

// The native client gets these with a listing, so they cost no call.
ServedResponse get_block_locations(const FileRequest& /*request*/) {
  return json_response({{"BlockLocations", {{"BlockLocation", Json::array()}}}});
}

ServedResponse get_home_directory(const FileRequest& /*request*/) {
  return json_response({{"Path", "/user/revenant"}});
}

ServedResponse make_directories(const FileRequest& request) {
  std::ignore = request.call(sim::hdfs::MakeDirectories{{request.path}});
  return boolean_response(true);
}

ServedResponse rename_path(const FileRequest& request) {
  if (request.http.parameter("renameoptions"))
    throw RemoteException::unimplemented("WebHDFS's RENAME with options");
  const std::string target = request.http.parameter("destination").value_or("");
  if (!target.starts_with('/')) throw RemoteException::invalid("destination is no absolute path.");
  return boolean_response(request.call(
      sim::hdfs::Rename{{store_path(target)}, request.path, sim::hdfs::new_call(request.process)}));
}

ServedResponse delete_path(const FileRequest& request) {
  return boolean_response(request.call(sim::hdfs::Delete{
      {request.path}, request.flag("recursive"), sim::hdfs::new_call(request.process)}));
}

ServedResponse catch_up(const FileRequest& request) {
  std::ignore = request.call(sim::hdfs::CatchUp{});
  return boolean_response(true);
}

// The store has no owners or permissions, so all that can fail is to find the path.
ServedResponse set_attribute(const FileRequest& request) {
  std::ignore = request.call(sim::hdfs::Stat{{request.path}});
  return {200, {{"Connection", "close"}}};
}

}  // namespace revenant::scenarios::webhdfs
