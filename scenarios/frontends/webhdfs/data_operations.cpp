// The operations that move bytes. As with the native client, a file exists from when it is created,
// and one that was opened can still be read after its name has gone.

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "model/data/percent_encoding.h"
#include "model/data/schema.h"
#include "scenarios/frontends/webhdfs/file_request.h"
#include "sim/storage/hdfs/files.h"

namespace revenant::scenarios::webhdfs {
namespace {

/// To the same endpoint as the DataNode, with `parameters` added.
ServedResponse redirect(const FileRequest& request, const std::string& parameters) {
  const ReceivedRequest& http = request.http;
  std::string url = fmt::format("http://{}{}?{}", http.header("host").value_or(""),
                                model::percent_encoded(http.path, "/"), parameters);
  for (const auto& [name, value] : http.query)
    url += fmt::format("&{}={}", model::percent_encoded(name), model::percent_encoded(value));
  return {307, {{"Location", url}, {"Connection", "close"}}};
}

/// The body has all the bytes so far. Those that the store lacks are written.
sim::hdfs::Lease write_out(const FileRequest& request) {
  const auto files = request.session.created_files | std::views::reverse;
  const auto file = std::ranges::find_if(files, [&](const Session::CreatedFile& each) {
    if (request.http.parameter("lease")) return each.lease == request.number("lease", 0);
    return each.path == request.path && each.user == request.http.parameter("user.name");
  });
  if (file == files.end()) throw RemoteException::invalid("This file was not created.");
  const sim::hdfs::Lease lease{file->lease};
  const std::size_t offset = file->flushed;
  // Other requests may add files while this one waits.
  const std::size_t index = static_cast<std::size_t>(files.end() - file) - 1;
  if (request.http.body.size() <= offset) return lease;
  std::ignore = request.call(sim::hdfs::Write{
      {request.path}, lease, offset, sim::Bytes(request.http.body.substr(offset))});
  request.session.created_files[index].flushed = request.http.body.size();
  return lease;
}

}  // namespace

ServedResponse create_file(const FileRequest& request) {
  namespace hdfs = sim::hdfs;
  if (!request.http.parameter("lease")) {
    const std::string flags = model::lower_case(request.http.parameter("createflag").value_or(""));
    if (flags.find("append") != std::string::npos)
      throw RemoteException::unimplemented("WebHDFS's APPEND");
    const hdfs::Lease lease = request.call(
        hdfs::Create{{request.path},
                     request.flag("overwrite") || flags.find("overwrite") != std::string::npos,
                     hdfs::new_call(request.process),
                     request.http.parameter("createparent") && !request.flag("createparent")});
    request.session.created_files.push_back(
        {request.http.parameter("user.name").value_or(""), request.path, sim::raw(lease)});
    return redirect(request, fmt::format("lease={}", sim::raw(lease)));
  }
  std::ignore = request.call(hdfs::Close{{request.path}, write_out(request)});
  return {201, {{"Connection", "close"}}};
}

ServedResponse flush_file(const FileRequest& request) {
  std::ignore = write_out(request);
  return {200, {{"Connection", "close"}}};
}

ServedResponse open_file(const FileRequest& request) {
  std::vector<sim::Bytes>& opened = request.session.opened_files;
  if (!request.http.parameter("opened")) {
    auto content = sim::hdfs::files_on(request.client())->read(request.path);
    if (!content && content.error() == sim::Error::is_a_directory)
      content = sim::fail(sim::Error::not_found);
    opened.push_back(request.value_of(std::move(content)));
    return redirect(request, fmt::format("opened={}", opened.size() - 1));
  }
  const std::size_t index = request.number("opened", 0);
  const std::size_t offset = request.number("offset", 0);
  if (index >= opened.size()) throw RemoteException::invalid("This file was not opened.");
  if (offset > opened[index].size())
    throw RemoteException::of(sim::Error::invalid_range, request.path);
  return {200,
          {{"Content-Type", "application/octet-stream"}, {"Connection", "close"}},
          opened[index].slice(offset, request.number("length", opened[index].size()))};
}

}  // namespace revenant::scenarios::webhdfs
