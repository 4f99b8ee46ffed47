#pragma once

#include <string>
#include <vector>

namespace revenant::scenarios {

/// How one process reaches the simulated S3.
struct Login {
  std::string endpoint;
  std::string access_key;
  std::string secret_key;
};

/// Text that nobody can guess.
[[nodiscard]] std::string fresh_key();

/// The "NAME=VALUE" entries for a program: `login`, `home` as its home and temporary folder, and of
/// our own variables only those that find interpreters and libraries.
[[nodiscard]] std::vector<std::string> environment_for(const Login& login, const std::string& home);

}  // namespace revenant::scenarios
