#include "scenarios/conformance/conformance.h"

#include <array>

#include "scenarios/conformance/departures.h"
#include "scenarios/conformance/model_answers.h"
#include "scenarios/conformance/request_source.h"
#include "scenarios/runner/console.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios::conformance {
namespace {

constexpr std::size_t kLongestSequence = 60;

std::string outcome_of(const Exchange& exchange, const Ledger& before) {
  const Answer& answer = exchange.model;
  if (answer.error) return std::string(describe(*answer.error));
  if (answer.pages > 1) return "ok in several pages";
  if (const auto* get = std::get_if<s3::GetObject>(&exchange.request); get != nullptr && get->range)
    return "ok in a range";
  if (const auto* completion = std::get_if<s3::CompleteUpload>(&exchange.request)) {
    if (!before.uploads.at(completion->upload).is_pending) return "ok again";
    if (completion->parts.size() > 1) return "ok with several parts";
  }
  if (!answer.undeleted.empty()) return "ok but for some keys";
  return condition_of(exchange.request).is_stated() ? "ok on a condition" : "ok";
}

Conformance::Difference difference_after(const std::vector<Exchange>& exchanges,
                                         const Endpoint& endpoint) {
  Conformance::Difference difference;
  for (const Exchange& each : exchanges) difference.exchanges.push_back(tell(each, endpoint));
  return difference;
}

/// Whether the server's answer is right if a try that it had failed took effect.
bool answers_a_repeat(const Exchange& exchange, s3::Store model, Ledger ledger) {
  ledger.note(exchange);
  const Exchange repeat{exchange.request, ask_model(model, exchange.request), exchange.server};
  return repeat.server.agrees_with(repeat.model) || departure_in(repeat, ledger) != nullptr;
}

void run_sequence(FreshPrefix& prefix, const Endpoint& endpoint, const ConformanceOptions& options,
                  Conformance& result) {
  sim::Random random(options.seed, "conform", ++result.sequences);
  const std::size_t page_size = random.pick(std::array<std::size_t, 4>{1, 2, 3, 1000});
  sim::KnobValues knobs = options.knobs;
  knobs.set(sim::store_knobs::list_page, static_cast<std::int64_t>(page_size));
  s3::Store model(knobs);
  RemoteFolder& server = prefix.next_folder(page_size);
  Ledger ledger;
  RequestSource source(random, ledger);
  std::vector<Exchange> exchanges;
  for (auto left =
           std::min<std::uint64_t>(kLongestSequence, options.operations - result.operations);
       left > 0 && !InterruptTrap::is_triggered(); --left) {
    const AnyRequest request = left == 1 ? s3::ListObjects{} : source.next();
    const Exchange& exchange =
        exchanges.emplace_back(Exchange{request, ask_model(model, request), server.send(request)});
    ++result.operations;
    ++result.outcomes[std::string(operation_of(request).name)][outcome_of(exchange, ledger)];
    if (!exchange.server.agrees_with(exchange.model)) {
      const Departure* departure = departure_in(exchange, ledger);
      if (departure == nullptr) {
        if (exchange.server.retried && answers_a_repeat(exchange, model, ledger)) return;
        if (++result.difference_count > Conformance::kMostTold) return;
        auto& told = result.differences.emplace_back(difference_after(exchanges, endpoint));
        told.sequence = result.sequences;
        told.page_size = page_size;
        return;
      }
      auto& departed = result.departures[std::string(departure->name)];
      departed = {std::string(departure->what), std::string(departure->servers),
                  departed.times + 1};
      if (departure->state_after == Departure::StateAfter::states_differ) return;
    }
    // The try that failed may have begun an upload of its own.
    if (exchange.server.retried && std::holds_alternative<s3::CreateUpload>(request)) return;
    ledger.note(exchange);
  }
}

}  // namespace

Conformance check_conformance(const Endpoint& endpoint, const ConformanceOptions& options) {
  Conformance result;
  result.session = FreshPrefix::work_in(endpoint, [&](FreshPrefix& prefix) {
    while (result.operations < options.operations && !InterruptTrap::is_triggered())
      run_sequence(prefix, endpoint, options, result);
  });
  return result;
}

}  // namespace revenant::scenarios::conformance
