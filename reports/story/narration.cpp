#include "reports/story/narration.h"

#include <array>
#include <cstdio>

#include <fmt/core.h>

#include "model/protocol/cache_facts.h"
#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

using model::short_name;

std::string words_for(const model::AttemptFact& fact) {
  const std::string attempt = "attempt " + to_string(fact.attempt);
  switch (fact.step) {
    case model::AttemptStep::assigned:
      return fmt::format("gives {} to task {} of stage {}", attempt, number(fact.task.task),
                         number(fact.task.stage));
    case model::AttemptStep::started: return attempt + " starts";
    case model::AttemptStep::finished: return attempt + " has written its files, and commits";
    case model::AttemptStep::ended: return attempt + " ends";
    case model::AttemptStep::accepted: return "accepts " + attempt;
    case model::AttemptStep::rejected:
      return "rejects " + attempt + ": it is not the first, or was given up";
    case model::AttemptStep::given_up: return "gives up " + attempt;
    case model::AttemptStep::speculated: return "starts " + attempt + " beside a straggler";
    case model::AttemptStep::permitted: return "lets " + attempt + " commit";
    case model::AttemptStep::refused: return "refuses to let " + attempt + " commit";
    case model::AttemptStep::recovered: return "keeps its predecessor's " + attempt;
    case model::AttemptStep::completed: return "learns that " + attempt + " is complete";
    case model::AttemptStep::rewound:
      return fmt::format("rewinds unit {}", number(fact.attempt.unit));
  }
  return {};
}

std::string words_for(const model::SplitRead& fact) {
  const model::Split& split = fact.split;
  return fmt::format("attempt {} has read {}{}", to_string(fact.attempt), short_name(split.path),
                     split.offset == 0 ? "" : fmt::format(" from byte {}", split.offset));
}

std::string words_for(const model::MemoryPeak& fact) {
  return fmt::format("the job has held at most {} bytes here", fact.bytes);
}

std::string words_for(const model::SectionFact& fact) {
  constexpr std::array<std::string_view, 4> kDeeds{
      "starts", "restarts", "has committed the temporary table of", "drops the temporary table of"};
  return fmt::format("{} section {}", kDeeds.at(sim::raw(fact.step)), number(fact.section));
}

std::string words_for(const model::FileProduced& fact) {
  return fmt::format("attempt {} has closed a file", to_string(fact.attempt));
}

std::string words_for(const model::CpuSpent& fact) {
  return fmt::format("attempt {} has used {} of CPU", to_string(fact.attempt),
                     sim::format_duration(fact.cpu));
}

std::string words_for(const model::TaskLost& fact) {
  if (fact.only)
    return fmt::format("learns that attempt {} has failed: {}", to_string(*fact.only), fact.reason);
  return fmt::format("gives up on {}: {}", fact.worker, fact.reason);
}

std::string words_for(const model::CoordinatorStarted& fact) {
  const std::string job =
      number(fact.job) == 1 ? "the job" : fmt::format("job {}", number(fact.job));
  return (number(fact.job_attempt) == 0 ? "starts " : "takes over ") + job;
}

std::string words_for(const model::RelationOpened& fact) {
  return fmt::format("reads version {} of \"{}\"", number(fact.manifest->relation.version),
                     fact.manifest->name);
}

std::string words_for(const model::CacheFact& fact) {
  using enum model::CacheStep;
  constexpr std::array<std::string_view, model::kCacheStepNames.size()> kDeeds{
      "starts its cache with",
      "resizes its cache to",
      "learns of membership",
      "restores",
      "discards",
      "evicts",
      "waits for another's load of",
      "hits",
      "shares the load of",
      "misses",
      "streams",
      "has fetched",
      "has cached",
      "is served",
      "releases"};
  const std::string_view deed = kDeeds.at(sim::raw(fact.step));
  if (fact.step == followed) return fmt::format("{} {}", deed, number(fact.epoch));
  if (fact.step == started || fact.step == resized)
    return fmt::format("{} {}", deed, counted(fact.bytes, "byte"));
  return fmt::format("{}{} {}",
                     fact.step < awaited ? "" : fmt::format("attempt {} ", to_string(fact.attempt)),
                     deed, to_string(fact.key));
}

std::string words_for(const model::MembersChanged& fact) {
  const std::string nodes = counted(fact.nodes.size(), "node");
  return fact.what.empty() ? "has a cluster of " + nodes
                           : fmt::format("{}; the cluster has {}", fact.what, nodes);
}

std::string words_for(const model::JobEnded& fact) {
  using Ending = model::JobEnded::Ending;
  if (fact.ending != Ending::succeeded)
    return fmt::format("job {}: {}", fact.ending == Ending::aborted ? "aborted" : "in doubt",
                       fact.error);
  if (!fact.statistics) return "job succeeded";
  return fmt::format("job succeeded, reporting {} in {}", counted(fact.statistics->rows, "row"),
                     counted(fact.statistics->files, "file"));
}

std::string words_for(const sim::StoreChange& change) {
  using Kind = sim::StoreChange::Kind;
  constexpr std::array<std::string_view, 5> kVerbs{"writes", "removes", "begins an upload to",
                                                   "uploads a part of", "ends the upload to"};
  const auto actor = attempt_in(change.actor);
  const auto owner = attempt_in(change.owner);
  std::string text = actor ? fmt::format("attempt {} ", to_string(*actor)) : "";
  if (change.overtaken) {
    text += fmt::format("completes the upload to {} in vain: a later change of the key wins",
                        short_name(change.path));
  } else if (change.kind == Kind::written && !change.source.empty()) {
    text += fmt::format("puts {} at {}", short_name(change.source), short_name(change.path));
  } else {
    const bool creates = change.kind == Kind::written && change.content.empty();
    text += fmt::format("{} {}", creates ? "creates" : kVerbs.at(sim::raw(change.kind)),
                        short_name(change.path));
  }
  return owner && owner != actor ? fmt::format("{} (bytes of attempt {})", text, to_string(*owner))
                                 : text;
}

}  // namespace

std::string narrate(const sim::Record& record, const faults::Plan& plan) {
  if (const auto* change = record.change()) return words_for(*change);
  if (const auto* fact = record.fact<model::Fact>()) {
    return std::visit([](const auto& each) { return words_for(each); }, *fact);
  }
  if (const auto* fact = record.fact<model::CacheFact>()) return words_for(*fact);
  if (const auto* fact = record.fact<model::MembersChanged>()) return words_for(*fact);
  if (const auto* fact = record.fact<model::JobSubmitted>())
    return fmt::format("submits job {}", number(fact->job));
  if (const auto* struck = record.fact<faults::FaultStruck>())
    return "FAULT " + describe(plan.at(struck->index));
  if (const auto* ended = record.fact<faults::FaultEnded>()) {
    const std::string text = describe_end(plan.at(ended->index));
    return text.empty() ? fmt::format("the {} fault ends", info(plan.at(ended->index).kind).name)
                        : text;
  }
  const auto* line = record.fact<std::string>();
  return line == nullptr ? "announces a fact" : *line;
}

// Its changes would follow its arrival at once.
bool is_idle_move(const sim::PassedPoint& point, const sim::History& history) {
  const sim::Operation& operation = *point.operation;
  if (point.moment != sim::Moment::effect || point.paths.size() != 2 ||
      operation.is(sim::Operation::kBatch))
    return false;
  const auto& events = history.events;
  std::size_t arrival = raw(point.after);
  while (arrival < events.size() && events[arrival].kind != sim::EventKind::arrived) ++arrival;
  return arrival + 1 >= events.size() || events[arrival + 1].kind != sim::EventKind::recorded ||
         raw(events[arrival + 1].cause) != arrival + 1;
}

std::optional<model::AttemptId> attempt_in(const sim::Record& record) {
  if (const auto* change = record.change()) return attempt_in(change->owner);
  if (const auto* step = record.fact<model::CacheFact>();
      step != nullptr && number(step->attempt.job) != 0)
    return step->attempt;
  const auto* fact = record.fact<model::Fact>();
  if (fact == nullptr) return std::nullopt;
  return std::visit(
      [](const auto& each) -> std::optional<model::AttemptId> {
        if constexpr (requires { each.attempt; }) return each.attempt;
        return std::nullopt;
      },
      *fact);
}

std::optional<model::AttemptId> attempt_in_scope(const std::string& scope) {
  std::uint32_t job = 0;
  std::uint32_t unit = 0;
  std::uint32_t attempt = 0;
  std::uint32_t job_attempt = 0;
  if (std::sscanf(scope.c_str(), "job %u / unit %u / attempt %u.%u", &job, &unit, &attempt,
                  &job_attempt) < 3)
    return std::nullopt;
  return model::AttemptId{model::JobId{job}, model::JobAttempt{job_attempt}, model::Unit{unit},
                          model::AttemptNumber{attempt}};
}

std::optional<model::AttemptId> attempt_in(sim::Stamp stamp) {
  const auto author = model::Author::unpack(raw(stamp));
  return author ? author->attempt : std::nullopt;
}

}  // namespace revenant::reports
