#include "tests/conformance/postgres.h"

#include <csignal>
#include <thread>

#include <fmt/format.h>
#include <pwd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/background_process.h"

namespace revenant::testing {
namespace {

/// Debian keeps the server's programs off the path, in a folder for each version.
std::string server_program(const std::string& name) {
  std::string found = name;
  std::error_code absent;
  for (const auto& version : std::filesystem::directory_iterator("/usr/lib/postgresql", absent)) {
    if (exists(version.path() / "bin/initdb") && (found == name || version.path() > found))
      found = version.path() / "bin" / name;
  }
  return found;
}

const passwd* server_user() { return geteuid() == 0 ? getpwnam("nobody") : nullptr; }

}  // namespace

Postgres::Postgres() {
  const std::string home = folder_.path("");
  const std::string data = folder_.path("data");
  const auto failure = [&](const std::string& what) {
    return std::runtime_error(what + "; ./dev test installs PostgreSQL. It wrote:\n" +
                              content_of(folder_.path("log")));
  };
  folder_.write("log", "");
  if (const passwd* user = server_user();
      user != nullptr && chown(home.c_str(), user->pw_uid, user->pw_gid) != 0)
    throw failure("cannot give the server its folder");
  int status = -1;
  waitpid(start({server_program("initdb"), "--no-sync", "--locale=C", "--encoding=UTF8",
                 "--auth=trust", "--username=oracle", data}),
          &status, 0);
  if (status != 0) throw failure("initdb failed");

  server_ = start({server_program("postgres"), "-F", "-D", data, "-k", home, "-p", "5432", "-c",
                   "listen_addresses=", "-c", "jit=off", "-c", "client_min_messages=error"});
  const std::string address =
      "user=oracle dbname=postgres port=5432 client_encoding=UTF8 host='" + home + "'";
  while (PQping(address.c_str()) != PQPING_OK) {
    if (waitpid(server_, &status, WNOHANG) != 0) throw failure("the server did not start");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  connection_ = PQconnectdb(address.c_str());
}

Postgres::~Postgres() {
  PQfinish(connection_);
  kill(server_, SIGINT);
  waitpid(server_, nullptr, 0);
}

Postgres::Reply Postgres::run(const std::string& sql, std::string_view input) {
  if (PQsendQuery(connection_, sql.c_str()) == 0)
    throw std::runtime_error(PQerrorMessage(connection_));
  Reply reply;
  while (PGresult* result = PQgetResult(connection_)) {
    const ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COPY_IN) {
      PQputCopyData(connection_, input.data(), static_cast<int>(input.size()));
      PQputCopyEnd(connection_, nullptr);
    }
    char* piece = nullptr;
    for (int size = 0;
         status == PGRES_COPY_OUT && (size = PQgetCopyData(connection_, &piece, 0)) > 0;
         PQfreemem(piece))
      reply->append(piece, size);
    if (status == PGRES_FATAL_ERROR) {
      const char* message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
      reply =
          tl::unexpected<std::string>(message != nullptr ? message : PQerrorMessage(connection_));
    }
    PQclear(result);
  }
  return reply;
}

void Postgres::create(const std::string& name, const model::Schema& schema) {
  std::vector<std::string> columns;
  for (const auto& [column, type] : schema)
    columns.push_back(
        fmt::format("\"{}\" {}", column, type == model::Type::float8 ? "float8" : name_of(type)));
  const Reply created = run(fmt::format("DROP TABLE IF EXISTS {0}; CREATE TABLE {0} ({1})", name,
                                        fmt::join(columns, ", ")));
  if (!created) throw std::runtime_error(created.error());
}

pid_t Postgres::start(std::vector<std::string> words) const {
  return start_in_background(folder_, std::move(words), {SIGQUIT, server_user()});
}

}  // namespace revenant::testing
