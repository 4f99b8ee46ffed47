#include "scenarios/frontends/http/calendar.h"

#include <fmt/chrono.h>

namespace revenant::scenarios {

std::string http_date(std::time_t time) {
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(time));
}

std::string iso_date(std::time_t time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.000Z", fmt::gmtime(time));
}

}  // namespace revenant::scenarios
