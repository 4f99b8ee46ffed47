#include "reports/formats/story_text.h"

#include <fmt/format.h>

#include "reports/story/narration.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {

std::string story_text(const Story& story, bool numbered) {
  std::size_t host_width = 0;
  for (const StoryLine& line : story) host_width = std::max(host_width, line.host.size());
  std::string text;
  for (const StoryLine& line : story) {
    if (numbered) text += fmt::format("{:>6}", raw(line.event));
    text += fmt::format("{}{:9.3f}s  {:<{}}  {}\n", line.is_breach ? "✗" : " ",
                        sim::in_seconds(line.time.time_since_epoch()), line.host, host_width,
                        line.text);
  }
  return text;
}

std::string plan_text(const faults::Plan& plan) {
  std::string text;
  for (const faults::Fault& fault : plan)
    text += fmt::format("      FAULT {}{}{}\n", fault.host, fault.host.empty() ? "" : " ",
                        describe(fault));
  return text;
}

std::string nearby_text(const Neighbourhood& nearby) {
  const std::string text = fmt::format("{} of {} nearby failed", with_commas(nearby.failing),
                                       counted(nearby.variations, "variation"));
  return nearby.stale == 0 ? text
                           : fmt::format("{}, and {} showed nothing since a fault never struck",
                                         text, with_commas(nearby.stale));
}

std::string faults_text(std::size_t faults, const std::optional<faults::Shrinkage>& shrinkage) {
  if (shrinkage && shrinkage->needs_no_fault) return "as a race that needs no fault";
  if (shrinkage && shrinkage->operations < shrinkage->operations_before)
    return fmt::format("shrunk from {} and {} to {} and {}",
                       counted(shrinkage->operations_before, "operation"),
                       counted(shrinkage->faults_before, "fault"), shrinkage->operations, faults);
  if (!shrinkage || shrinkage->faults_before <= faults) return "with " + counted(faults, "fault");
  return fmt::format("shrunk from {} to {}", counted(shrinkage->faults_before, "fault"), faults);
}

std::string minimality_text(const faults::Shrinkage& shrinkage, std::size_t faults) {
  const std::string effort =
      shrinkage.cut_short
          ? fmt::format("shrinking was cut short after {}, by --shrink-runs or Ctrl-C",
                        counted(shrinkage.runs, "run"))
          : fmt::format("shrinking took {}", counted(shrinkage.runs, "run"));
  std::string proof = fmt::format(
      "run without {}, it {}", faults == 1 ? "that fault" : "any one of these faults",
      shrinkage.minimality == faults::Minimality::passes ? "passes" : "does not fail in this way");
  if (shrinkage.minimality == faults::Minimality::unproven) proof = "fewer faults may do";
  if (faults == 0) proof = "it needs no fault";
  if (faults > 0 && shrinkage.needs_no_fault)
    proof = "it fails without any fault, and the case's pause only makes the race certain";
  if (shrinkage.timings.value_or(faults::kOtherTimings) < faults::kOtherTimings)
    proof += fmt::format(
        "\nit is a race, and recurs under {} of {} other timings: check a fix with --nearby",
        *shrinkage.timings, faults::kOtherTimings);
  return effort + "; " + proof;
}

}  // namespace revenant::reports
