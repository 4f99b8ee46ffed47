#include "model/protocol/ids.h"

#include <stdexcept>

#include <fmt/core.h>

namespace revenant::model {
namespace {

/// One field of a packed `Author`.
struct Bits {
  unsigned shift;
  unsigned width;

  template <class Id>
  [[nodiscard]] std::uint64_t put(Id id) const {
    if (number(id) >> width != 0)
      throw std::out_of_range("an id is too large for a provenance stamp");
    return std::uint64_t{number(id)} << shift;
  }

  template <class Id>
  [[nodiscard]] Id get(std::uint64_t stamp) const {
    return static_cast<Id>((stamp >> shift) & ((std::uint64_t{1} << width) - 1));
  }
};

enum class AuthorKind : std::uint32_t { job = 1, attempt = 2 };

constexpr Bits kKindBits{62, 2};
constexpr Bits kJobBits{46, 16};
constexpr Bits kJobAttemptBits{34, 12};
constexpr Bits kUnitBits{14, 20};
constexpr Bits kAttemptBits{0, 14};

}  // namespace

std::string to_string(const AttemptId& id) {
  const std::string text = fmt::format("{}.{}", number(id.unit), number(id.attempt));
  return id.job_attempt == JobAttempt{0} ? text
                                         : fmt::format("{}.{}", text, number(id.job_attempt));
}

std::string scope_label(const AttemptId& id) {
  std::string label = "unit " + to_string(id);
  return label.replace(label.find('.'), 1, " / attempt ");
}

std::uint64_t Author::pack() const {
  if (!attempt) return kKindBits.put(AuthorKind::job) | kJobBits.put(job);
  if (number(attempt->attempt) >> kAttemptBits.width != 0 ||
      number(attempt->job_attempt) >> kJobAttemptBits.width != 0)
    throw TooManyAttempts(
        fmt::format("the job had not ended when it began attempt {}", to_string(*attempt)));
  return kKindBits.put(AuthorKind::attempt) | kJobBits.put(job) |
         kJobAttemptBits.put(attempt->job_attempt) | kUnitBits.put(attempt->unit) |
         kAttemptBits.put(attempt->attempt);
}

std::optional<Author> Author::unpack(std::uint64_t stamp) {
  const auto kind = kKindBits.get<AuthorKind>(stamp);
  const auto owner = kJobBits.get<JobId>(stamp);
  if (kind == AuthorKind::job) return Author{owner};
  if (kind != AuthorKind::attempt) return std::nullopt;
  return Author{owner,
                AttemptId{owner, kJobAttemptBits.get<JobAttempt>(stamp), kUnitBits.get<Unit>(stamp),
                          kAttemptBits.get<AttemptNumber>(stamp)}};
}

}  // namespace revenant::model
