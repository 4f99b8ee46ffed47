#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "scenarios/conformance/client/endpoint.h"
#include "tests/support/scoped_variable.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {

inline constexpr const char* kAccessKey = "AKIDOFTHETESTS";
inline constexpr const char* kSecretKey = "secret-of-the-tests";

/// Puts the tests' own login in the environment, in place of the user's.
struct TestLogin {
  ScopedVariable access_key{"AWS_ACCESS_KEY_ID", kAccessKey};
  ScopedVariable secret_key{"AWS_SECRET_ACCESS_KEY", kSecretKey};
};

/// A real S3 server on loopback, with one bucket. It ends with this process.
class S3Server : sim::Pinned {
 public:
  /// Whether ./dev test has installed the servers.
  [[nodiscard]] static bool are_installed();

  /// "MinIO" or "SeaweedFS", started on first use. Throws if it does not start.
  [[nodiscard]] static const S3Server& named(const std::string& name);

  /// It may also be "SeaweedFS's catalog", which takes anyone's requests and serves Iceberg's too.
  explicit S3Server(const std::string& name);
  ~S3Server();

  [[nodiscard]] const scenarios::conformance::Endpoint& endpoint() const { return endpoint_; }
  [[nodiscard]] std::string catalog_url() const {
    return "http://127.0.0.1:" + std::to_string(catalog_port_);
  }

 private:
  void start_minio(int port);
  void start_seaweed(const std::vector<int>& ports);
  void create_bucket();
  void create_table_bucket(int master_port, int master_grpc_port);
  void stop();

  ScratchFolder folder_;
  scenarios::conformance::Endpoint endpoint_;
  std::vector<std::string> stray_sockets_;  ///< Those that it makes outside its folder.
  pid_t process_ = -1;
  int catalog_port_ = 0;
};

}  // namespace revenant::testing
