#pragma once

#include "scenarios/frontends/http/front_end.h"
#include "sim/storage/core/store_client.h"

namespace revenant::scenarios::webhdfs {

inline constexpr std::string_view kRoot = "/webhdfs/v1";

/// An error, which Hadoop's client throws as the Java class that it names.
struct RemoteException {
  unsigned status = 0;
  std::string java_class;
  std::string message;

  /// The NameNode's exception for `error` at `path`.
  [[nodiscard]] static RemoteException of(sim::Error error, const std::string& path);
  [[nodiscard]] static RemoteException invalid(std::string message) {
    return {400, "java.lang.IllegalArgumentException", std::move(message)};
  }
  [[nodiscard]] static RemoteException unimplemented(std::string what) {
    return {501, "java.lang.UnsupportedOperationException", std::move(what)};
  }

  [[nodiscard]] ServedResponse response() const;
};

/// The store's error whose `RemoteException` is quoted in `text`, if there is one.
[[nodiscard]] std::optional<sim::Error> error_quoted_in(std::string_view text);

/// A request, in the hands of the fiber that makes its calls. All of it throws `RemoteException`.
struct FileRequest : StoreAccess {
  const ReceivedRequest& http;
  std::string path;

  [[nodiscard]] sim::StoreClient client() const { return {process, {sim::StoreKind::hdfs, store}}; }

  template <class Value>
  [[nodiscard]] Value value_of(sim::Result<Value> result) const {
    if (!result) throw RemoteException::of(result.error(), path);
    return std::move(*result);
  }

  /// Sends `message` as often as the native client would.
  template <sim::Request Message>
  [[nodiscard]] typename Message::Reply call(const Message& message) const {
    return value_of(client().send(message));
  }

  [[nodiscard]] bool flag(std::string_view name) const;

  /// The query's parameter `name`, or `usual` without one.
  [[nodiscard]] std::size_t number(std::string_view name, std::size_t usual) const;
};

/// An absolute path as the store spells it.
[[nodiscard]] std::string store_path(std::string_view path);

[[nodiscard]] ServedResponse json_response(const faults::Json& body, unsigned status = 200);

ServedResponse get_file_status(const FileRequest& request);
ServedResponse list_status(const FileRequest& request);
ServedResponse list_status_batch(const FileRequest& request);
ServedResponse get_block_locations(const FileRequest& request);
ServedResponse get_home_directory(const FileRequest& request);
ServedResponse make_directories(const FileRequest& request);
ServedResponse rename_path(const FileRequest& request);
ServedResponse delete_path(const FileRequest& request);
ServedResponse set_attribute(const FileRequest& request);

/// WebHDFS has neither. Our driver sends them for the native client's `msync`, and for its `hflush`
/// and `hsync`.
ServedResponse catch_up(const FileRequest& request);
ServedResponse flush_file(const FileRequest& request);

/// These two take a request to the NameNode, and then the one to which that redirects.
ServedResponse create_file(const FileRequest& request);
ServedResponse open_file(const FileRequest& request);

}  // namespace revenant::scenarios::webhdfs
