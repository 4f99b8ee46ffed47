#include "tests/conformance/s3_server.h"

#include <array>
#include <map>

#include <fmt/core.h>
#include <sys/wait.h>

#include "faults/input/bad_input.h"
#include "scenarios/conformance/client/signed_http.h"
#include "tests/conformance/loopback.h"
#include "tests/support/background_process.h"

namespace revenant::testing {
namespace {

std::string installed_server(const std::string& file) {
  return source_path("build/servers/" + file);
}

std::vector<int> free_ports() {
  const std::array<LoopbackPort, 9> held;
  std::vector<int> ports;
  ports.reserve(held.size());
  for (const LoopbackPort& port : held) ports.push_back(port.number());
  return ports;
}

}  // namespace

bool S3Server::are_installed() { return std::filesystem::exists(installed_server("installed")); }

const S3Server& S3Server::named(const std::string& name) {
  static std::map<std::string, S3Server> running;
  return running.try_emplace(name, name).first->second;
}

S3Server::S3Server(const std::string& name) {
  const std::vector<int> ports = free_ports();
  endpoint_ = {fmt::format("http://127.0.0.1:{}", ports[0]),
               "tests",
               "us-east-1",
               kAccessKey,
               kSecretKey,
               true};
  folder_.write("log", "");
  std::filesystem::create_directory(folder_.path("data"));
  if (name.ends_with("catalog")) catalog_port_ = ports.back();
  name == "MinIO" ? start_minio(ports[0]) : start_seaweed(ports);
  try {
    catalog_port_ == 0 ? create_bucket() : create_table_bucket(ports[2], ports[3]);
  } catch (const std::exception& error) {
    stop();
    throw std::runtime_error(fmt::format("{} did not start: {}. It wrote:\n{}", name, error.what(),
                                         content_of(folder_.path("log"))));
  }
}

S3Server::~S3Server() { stop(); }

void S3Server::start_minio(int port) {
  process_ = start_in_background(
      folder_,
      {installed_server("bin/minio"), "server", "data",
       fmt::format("--address=127.0.0.1:{}", port)},
      {.environment = {"HOME=" + folder_.path(""), fmt::format("MINIO_ROOT_USER={}", kAccessKey),
                       fmt::format("MINIO_ROOT_PASSWORD={}", kSecretKey), "MINIO_UPDATE=off",
                       "MINIO_BROWSER=off", "MINIO_CALLHOME_ENABLE=off"}});
}

void S3Server::start_seaweed(const std::vector<int>& ports) {
  folder_.write("s3.json", fmt::format(R"({{"identities": [{{"name": "tests",
      "credentials": [{{"accessKey": "{}", "secretKey": "{}"}}],
      "actions": ["Admin", "Read", "Write", "List", "Tagging"]}}]}})",
                                       kAccessKey, kSecretKey));
  std::vector<std::string> words{installed_server("bin/weed"),
                                 "-logdir=.",
                                 "server",
                                 "-dir=data",
                                 "-ip=127.0.0.1",
                                 "-ip.bind=127.0.0.1",
                                 "-master.telemetry=false",
                                 "-master.volumeSizeLimitMB=64",
                                 "-volume.max=200",
                                 "-filer.localSocket=filer.sock",
                                 "-s3",
                                 "-s3.localSocket=s3.sock",
                                 fmt::format("-s3.port.iceberg={}", catalog_port_)};
  if (catalog_port_ == 0) words.emplace_back("-s3.config=s3.json");
  auto port = ports.begin();
  for (const char* service : {"s3", "master", "volume", "filer"}) {
    words.push_back(fmt::format("-{}.port={}", service, *port++));
    words.push_back(fmt::format("-{}.port.grpc={}", service, *port));
    stray_sockets_.push_back(fmt::format("/tmp/seaweedfs-{}-grpc-{}.sock", service, *port++));
  }
  process_ = start_in_background(folder_, words, {.environment = {"HOME=" + folder_.path("")}});
}

// A server takes requests before it can store anything, so this ends with a write.
void S3Server::create_bucket() {
  scenarios::conformance::SignedHttp http(endpoint_);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (std::chrono::steady_clock::now() < deadline) {
    if (waitpid(process_, nullptr, WNOHANG) != 0) {
      process_ = -1;
      throw std::runtime_error("it ended");
    }
    try {
      std::ignore = http.send({"PUT"});
      if (http.send({"PUT", "first", {}, {}, "bytes"}).status == 200 &&
          http.send({"DELETE", "first"}).status == 204)
        return;
    } catch (const faults::BadInput&) {
      // It does not listen yet.
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  throw std::runtime_error("it took no write");
}

// The shell fails until the filer is up.
void S3Server::create_table_bucket(int master_port, int master_grpc_port) {
  constexpr const char* kScript = R"(
      until echo s3tables.bucket -create -name warehouse -account admin | "$0" shell "$1" | grep -q ARN; do sleep 1; done
      until (: <"/dev/tcp/127.0.0.1/$2"); do sleep 1; done)";
  const pid_t shell = start_in_background(
      folder_,
      {"/usr/bin/timeout", "90", "bash", "-c", kScript, installed_server("bin/weed"),
       fmt::format("-master=127.0.0.1:{}.{}", master_port, master_grpc_port),
       std::to_string(catalog_port_)},
      {.environment = {"HOME=" + folder_.path(""), "PATH=/usr/bin:/bin"}});
  if (int status = 0; waitpid(shell, &status, 0) != shell || status != 0)
    throw std::runtime_error("it made no table bucket");
}

void S3Server::stop() {
  if (process_ > 0) {
    kill(process_, SIGKILL);  // SeaweedFS takes 30 seconds over SIGTERM.
    waitpid(process_, nullptr, 0);
  }
  std::error_code ignored;
  for (const std::string& path : stray_sockets_) std::filesystem::remove(path, ignored);
}

}  // namespace revenant::testing
