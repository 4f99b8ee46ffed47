#include "scenarios/frontends/http/calendar.h"

#include <fmt/chrono.h>

namespace revenant::scenarios {

Calendar Calendar::as_of(sim::Instant time) const {
  Calendar earlier = *this;
  earlier.real_dates_.erase(earlier.real_dates_.upper_bound(time), earlier.real_dates_.end());
  earlier.skipped_.erase(earlier.skipped_.upper_bound(time), earlier.skipped_.end());
  return earlier;
}

std::string http_date(std::time_t time) {
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(time));
}

std::string iso_date(std::time_t time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.000Z", fmt::gmtime(time));
}

}  // namespace revenant::scenarios
