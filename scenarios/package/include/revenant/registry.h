#pragma once

#include <vector>

#include <revenant/committer.h>
#include <revenant/property.h>
#include <revenant/protocol.h>

namespace revenant {

/// What your scenarios may name, beside all that is built in. No two of a kind share a name.
struct Registry {
  std::vector<Committer> committers{};
  std::vector<Property> properties{};
  std::vector<Protocol> protocols{};
};

}  // namespace revenant
