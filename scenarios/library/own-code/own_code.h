#pragma once

#include <revenant/registry.h>

namespace own {

revenant::Committer receipts_committer();
revenant::Property short_lived_property();

/// A careless bank credits a deposit as often as it arrives.
revenant::Protocol bank_protocol(std::string name, bool is_careful);

inline revenant::Registry registry() {
  return {.committers = {receipts_committer()},
          .properties = {short_lived_property()},
          .protocols = {bank_protocol("bank", true), bank_protocol("careless-bank", false)}};
}

}  // namespace own
