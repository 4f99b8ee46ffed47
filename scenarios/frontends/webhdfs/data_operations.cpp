// The operations that move bytes. As with the native client, a file exists from when it is created,
// and one that was opened can still be read after its name has gone.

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
    return redirect(request, fmt::format("lease={}", sim::raw(lease)));
  }
  const hdfs::Lease lease{request.number("lease", 0)};
  if (!request.http.body.empty())
    std::ignore =
        request.call(hdfs::Write{{request.path}, lease, 0, sim::Bytes(request.http.body)});
  std::ignore = request.call(hdfs::Close{{request.path}, lease});
  return {201, {{"Connection", "close"}}};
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
