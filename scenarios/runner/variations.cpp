#include "scenarios/runner/variations.h"

#include "faults/search/nearby.h"
#include "scenarios/runner/checked_run.h"
#include "scenarios/runner/isolation.h"

namespace revenant::scenarios {

Variations try_nearby(const faults::Workload& workload, const faults::Case& original,
                      const SweepOptions& options) {
  const faults::Verdict verdict =
      probe({std::make_shared<faults::NoInput>(workload), original}, options.hang_after);
  const auto varied = [&](std::uint64_t number) { return variation_of(original, verdict, number); };
  const auto run_one = [&](std::uint64_t number, Parcel& parcel) {
    const auto run =
        run_checked(workload, {original.seed, number, false, varied(number)}, parcel.summary);
    if (run && run->outcome.violations.empty())
      ++(run->unreached.empty() ? parcel.passed : parcel.stale);
  };
  const auto blame = [&](std::uint64_t number) {
    return reports::Breakage{original.seed, "", "", {number, varied(number)}};
  };
  Parcel parcel = run_errands({run_one, blame}, options);
  const std::uint64_t made = parcel.errands_done;
  return {std::move(parcel.summary), {made, made - parcel.passed - parcel.stale, parcel.stale}};
}

}  // namespace revenant::scenarios
