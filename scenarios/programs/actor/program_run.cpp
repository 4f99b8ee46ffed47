#include "scenarios/programs/actor/program_run.h"

#include <fmt/core.h>

#include "faults/workload/verdict.h"
#include "scenarios/frontends/iceberg/catalog.h"

namespace revenant::scenarios {

ProgramRun::ProgramRun(const ProgramSpec& spec, sim::World& its_world)
    : program(spec),
      world(its_world),
      is_on_real_clock(spec.needs_real_clock()),
      scratch_(std::make_shared<Supervised>(*spec.sandbox)),
      outer_(std::exchange(innermost, this)) {
  world.recorder().allow_programs();
  if (program.jvm) add_caveat("timing was not tested, since the JVM reads the real clock");
  if (!is_on_real_clock || program.jvm) return;
  add_caveat(std::string("timing was not tested, since the program ") +
             (program.wants_real_clock ? "is on the real clock"
                                       : "escapes the simulator's clock, as Go's and statically "
                                         "linked ones do"));
}

ProgramRun::ProgramRun(const ProgramRun& whole, sim::World& its_world)
    : program(whole.program),
      world(its_world),
      is_on_real_clock(whole.is_on_real_clock),
      begun_at(whole.begun_at),
      scratch_(whole.scratch_),
      outer_(std::exchange(innermost, this)) {
  world.recorder().allow_programs();
}

void ProgramRun::add_services(std::span<const sim::StoredFile> files) {
  if (program.has_catalog) session.catalog = iceberg::add_catalog(world, files);
}

std::string ProgramRun::caveats_text() const {
  std::string text;
  for (const std::string& caveat : world.recorder().history().caveats) text += '\n' + caveat;
  return text;
}

std::map<std::string, std::string> ProgramRun::scratch_files() const {
  std::map<std::string, std::string> files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(scratch(), error), end;
       !error && entry != end; entry.increment(error)) {
    std::error_code ignored;
    files[entry->path().lexically_relative(scratch())] =
        entry->is_directory(ignored)
            ? ""
            : fmt::format("{} {}", entry->file_size(ignored),
                          entry->last_write_time(ignored).time_since_epoch().count());
  }
  return files;
}

void ProgramRun::check_scratch(const std::map<std::string, std::string>& before) {
  std::vector<std::pair<std::string, std::string>> changes;
  std::ranges::set_symmetric_difference(before, scratch_files(), std::back_inserter(changes));
  if (!changes.empty()) world.recorder().history().state_out_of_reach = changes.front().first;
}

// Polling in vain after a fault is the program's doing, however its waits were lengthened.
void ProgramRun::refuse_unfair_deadline(const faults::Trial& trial) const {
  if (!trial.is_stuck()) return;
  if (is_on_real_clock)
    throw faults::ProgramBroke(
        "the program had not ended long after faults had stopped; since it is on the real clock, "
        "there is no telling whether it was stuck or was waiting for a lease");
  if (has_stretched_timers || (has_stretched_polls && !trial.was_attacked()))
    throw faults::ProgramBroke(
        "the program had not ended after thousands of polls or sleeps in a row with nothing new; "
        "there is no telling whether it was stuck, so make such loops shorter");
}

}  // namespace revenant::scenarios
