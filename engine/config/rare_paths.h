#pragma once

#include "engine/config/knobs.h"
#include "engine/config/probes.h"
#include "sim/hooks/rare_path.h"

namespace revenant::engine::rare {

inline const sim::RarePath ask_again{knobs::all, probes::all, "rare.ask_again",
                                     "A consumer discards a reply, and asks for its pages again."};
inline const sim::RarePath acknowledge_early{
    knobs::all, probes::all, "rare.acknowledge_early",
    "A consumer acknowledges pages in a message of its own although it has room."};
inline const sim::RarePath one_page{knobs::all, probes::all, "rare.one_page",
                                    "A producer sends one page although more would fit."};
inline const sim::RarePath update_twice{knobs::all, probes::all, "rare.update_twice",
                                        "A coordinator repeats a task update that was answered."};
inline const sim::RarePath hasty_poll{knobs::all, probes::all, "rare.hasty_poll",
                                      "A task answers a poll at once, without waiting for news."};
inline const sim::RarePath linger{knobs::all, probes::all, "rare.linger",
                                  "An attempt waits between its commit and its report."};
inline const sim::RarePath commit_twice{
    knobs::all, probes::all, "rare.commit_twice",
    "A coordinator repeats a job commit that succeeded, if the committer allows repeats."};

}  // namespace revenant::engine::rare
