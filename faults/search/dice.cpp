#include "faults/search/dice.h"

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>
#include <rapidcheck/gen/Exec.h>
#include <rapidcheck/gen/Numeric.h>

#include "sim/kernel/hash.h"

namespace revenant::faults {

void Dice::roll(sim::Seed seed, std::string_view stream,
                const std::function<void(Dice&)>& generator) {
  const rc::Gen<bool> whole = rc::gen::exec([&] {
    Dice dice;
    generator(dice);
    return true;
  });
  // At the nominal size a range is drawn from in full.
  whole(rc::Random(sim::mix(raw(seed), sim::hash_name(stream))), rc::kNominalSize).value();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it works only within `roll`.
std::size_t Dice::below(std::size_t bound) { return *rc::gen::inRange<std::size_t>(0, bound); }

}  // namespace revenant::faults
