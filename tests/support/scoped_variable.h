#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "sim/kernel/pinned.h"

namespace revenant::testing {

/// Sets or unsets an environment variable for as long as it lives.
class ScopedVariable : sim::Pinned {
 public:
  ScopedVariable(const char* name, const std::optional<std::string>& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    assign(value);
  }
  ~ScopedVariable() { assign(old_); }

 private:
  void assign(const std::optional<std::string>& value) const {
    value ? setenv(name_, value->c_str(), 1) : unsetenv(name_);
  }

  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace revenant::testing
