#include "scenarios/frontends/webhdfs/gateway.h"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/case_conv.hpp>
#include <nlohmann/json.hpp>

#include "model/data/percent_encoding.h"
#include "scenarios/frontends/webhdfs/file_request.h"

namespace revenant::scenarios {
namespace webhdfs {
namespace {

struct Route {
  std::string_view method;
  std::string_view operation;
  ServedResponse (*handler)(const FileRequest&);
};

constexpr auto kRoutes = std::to_array<Route>({
    {"GET", "GETFILESTATUS", get_file_status},
    {"GET", "GETFILELINKSTATUS", get_file_status},
    {"GET", "LISTSTATUS", list_status},
    {"GET", "LISTSTATUS_BATCH", list_status_batch},
    {"GET", "GETFILEBLOCKLOCATIONS", get_block_locations},
    {"GET", "GETHOMEDIRECTORY", get_home_directory},
    {"GET", "OPEN", open_file},
    {"GET", "MSYNC", catch_up},
    {"PUT", "CREATE", create_file},
    {"PUT", "HFLUSH", flush_file},
    {"PUT", "MKDIRS", make_directories},
    {"PUT", "RENAME", rename_path},
    {"PUT", "SETOWNER", set_attribute},
    {"PUT", "SETPERMISSION", set_attribute},
    {"DELETE", "DELETE", delete_path},
});

std::string operation_of(const ReceivedRequest& request) {
  return boost::to_upper_copy(request.parameter("op").value_or(""));
}

std::string subject_of(const ReceivedRequest& request) {
  return store_path(
      std::string_view(request.path).substr(std::min(kRoot.size(), request.path.size())));
}

ServedResponse dispatch(const StoreAccess& access, const ReceivedRequest& request) {
  if (!request.path.starts_with(kRoot))
    throw RemoteException::invalid("A path starts with " + std::string(kRoot));
  if (request.is_too_large) throw RemoteException::unimplemented("files over 256 MiB");
  const std::string operation = operation_of(request);
  const auto* route = std::ranges::find_if(kRoutes, [&](const Route& each) {
    return each.method == request.method && each.operation == operation;
  });
  if (route == kRoutes.end())
    throw RemoteException::unimplemented("WebHDFS's " +
                                         model::percent_encoded(operation.substr(0, 40)));
  return route->handler({access, request, subject_of(request)});
}

class WebHdfsFrontEnd final : public FrontEnd {
  [[nodiscard]] std::vector<std::string> environment(const Login& login) const override {
    return {"HADOOP_USER_NAME=" + login.access_key};
  }

  [[nodiscard]] faults::Json connection(const Login& login) const override {
    return {{"endpoint", login.endpoint}, {"user", login.access_key}};
  }

  [[nodiscard]] std::optional<ServedResponse> admit(const ReceivedRequest& request,
                                                    const Login& login) const override {
    if (request.parameter("user.name").value_or("").starts_with(login.access_key))
      return std::nullopt;
    return RemoteException{403, "java.lang.SecurityException",
                           "Use the user name that Revenant gave this process."}
        .response();
  }

  [[nodiscard]] RequestName name(const ReceivedRequest& request) const override {
    return {subject_of(request), operation_of(request)};
  }

  [[nodiscard]] ServedResponse serve(const StoreAccess& access,
                                     ReceivedRequest request) const override {
    try {
      return dispatch(access, request);
    } catch (const RemoteException& exception) {
      if (exception.status == 501) access.process.note_unimplemented(exception.message);
      return exception.response();
    }
  }
};

}  // namespace
}  // namespace webhdfs

const FrontEnd& webhdfs_front_end() {
  static const webhdfs::WebHdfsFrontEnd front_end;
  return front_end;
}

}  // namespace revenant::scenarios
