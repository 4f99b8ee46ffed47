// A protocol without the query engine. A client makes three deposits, and repeats each until the
// bank has answered. The bank keeps a file for each credit.

#include "own_code.h"

namespace own {
namespace {

using namespace std::chrono_literals;

constexpr int kDeposits = 3;
constexpr int kTries = 20;

struct Deposit {
  static constexpr std::string_view kName = "deposit";
  struct Reply {};
  int receipt = 0;
};

void boot_bank(revenant::Node& bank, bool is_careful) {
  bank.serve<Deposit>([&bank,
                       is_careful](const Deposit& deposit) -> revenant::Result<Deposit::Reply> {
    const std::string receipt = std::to_string(deposit.receipt);
    const std::string entry =
        is_careful ? "credit" : std::to_string(bank.random("entry", 1'000'000));
    const revenant::Status credited = bank.store().create("ledger/" + receipt + '/' + entry, "");
    if (credited) return {};
    if (credited.error() != revenant::Error::already_exists)
      return revenant::fail(credited.error());
    bank.hit("a deposit came again");
    return {};
  });
}

/// Returns how many deposits the bank has confirmed.
int make_deposits(revenant::Node& client) {
  int confirmed = 0;
  for (int tries = 0; tries < kTries && confirmed < kDeposits; ++tries) {
    if (client.call("bank", Deposit{confirmed + 1}, 1s)) ++confirmed;
  }
  return confirmed;
}

void simulate_bank(revenant::Simulation& simulation, bool is_careful) {
  simulation.add_host("bank", [is_careful](revenant::Node& bank) { boot_bank(bank, is_careful); });
  int confirmed = 0;
  simulation.run(
      [&](revenant::Node& client) { return (confirmed = make_deposits(client)) == kDeposits; },
      [&](revenant::Node& auditor) {
        for (int receipt = 1; receipt <= confirmed; ++receipt) {
          const std::size_t credits =
              auditor.store().list("ledger/" + std::to_string(receipt)).value().size();
          if (credits != 1) {
            simulation.violate("credited-once", "deposit " + std::to_string(receipt) +
                                                    " was credited " + std::to_string(credits) +
                                                    " times");
          }
        }
      });
}

}  // namespace

revenant::Protocol bank_protocol(std::string name, bool is_careful) {
  return {
      .name = std::move(name),
      .properties = {"credited-once"},
      .simulate =
          [is_careful](revenant::Simulation& simulation) { simulate_bank(simulation, is_careful); },
      .longest_timeout = 2s,
      .probes = {"a deposit came again"}};
}

}  // namespace own
