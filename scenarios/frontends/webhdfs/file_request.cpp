#include "scenarios/frontends/webhdfs/file_request.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "model/data/schema.h"

namespace revenant::scenarios::webhdfs {
namespace {

std::string quote_of(sim::Error error) { return fmt::format("HDFS: {}: ", describe(error)); }

}  // namespace

RemoteException RemoteException::of(sim::Error error, const std::string& path) {
  using enum sim::Error;
  const std::string message = quote_of(error) + '/' + path;
  switch (error) {
    case not_found:
    case lease_lost: return {404, "java.io.FileNotFoundException", message};
    case already_exists:
    case is_a_directory: return {403, "org.apache.hadoop.fs.FileAlreadyExistsException", message};
    case not_a_directory: return {403, "org.apache.hadoop.fs.ParentNotDirectoryException", message};
    case not_empty: return {403, "org.apache.hadoop.fs.PathIsNotEmptyDirectoryException", message};
    case invalid_range: return {403, "java.io.EOFException", message};
    case invalid_request: return invalid(message);
    default: return {403, "java.io.IOException", message};
  }
}

ServedResponse RemoteException::response() const {
  return json_response(
      {{"RemoteException",
        {{"exception", java_class.substr(java_class.rfind('.') + 1)},
         {"javaClassName", java_class},
         {"message", status == 501 ? "Revenant's endpoint lacks " + message : message}}}},
      status);
}

std::optional<sim::Error> error_quoted_in(std::string_view text) {
  for (std::uint8_t number = 0; number <= sim::raw(sim::Error::lease_lost); ++number) {
    if (text.find(quote_of(sim::Error{number})) != std::string_view::npos)
      return sim::Error{number};
  }
  return std::nullopt;
}

bool FileRequest::flag(std::string_view name) const {
  return model::lower_case(http.parameter(name).value_or("")) == "true";
}

std::size_t FileRequest::number(std::string_view name, std::size_t usual) const {
  const auto text = http.parameter(name);
  const auto value = text ? size_in(*text) : usual;
  if (!value) throw RemoteException::invalid(fmt::format("{} is not a whole number.", name));
  return *value;
}

std::string store_path(std::string_view path) {
  while (path.starts_with('/')) path.remove_prefix(1);
  while (path.ends_with('/')) path.remove_suffix(1);
  return std::string(path);
}

// A connection that is kept could go stale, and the JDK would then send its request twice.
ServedResponse json_response(const faults::Json& body, unsigned status) {
  return {status,
          {{"Content-Type", "application/json"}, {"Connection", "close"}},
          sim::Bytes(faults::to_line(body))};
}

}  // namespace revenant::scenarios::webhdfs
