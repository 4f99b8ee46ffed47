#pragma once

#include <array>
#include <filesystem>

#include "scenarios/programs/sandbox/descriptor.h"

namespace revenant::scenarios {

/// The first word of a packet to the supervisor, on a socket that it was given with a folder.
namespace supervisor_request {

/// Is answered with a socket that listens on a free port of 127.0.0.1.
inline constexpr const char* kListen = "listen";

/// Then come a directory, a file, the number of arguments, those, and the environment. Is answered
/// with the id of a process that leads its group, and whose streams are the folder's FIFOs.
inline constexpr const char* kExecute = "execute";

/// Then comes the id of a process that a fork server has made.
inline constexpr const char* kAdopt = "adopt";

/// The folder and its process stay until the supervisor ends.
inline constexpr const char* kKeep = "keep";

}  // namespace supervisor_request

inline constexpr std::array kStreamNames{"stdin", "stdout", "stderr"};

/// Becomes the supervisor, in a process that was just forked. It first sends on `lifeline` why the
/// network is not isolated, or an empty word.
///
/// Each packet on `lifeline` then has a folder and a socket for requests. When that socket closes,
/// however that comes about, it kills the folder's process with all that this has started, daemons
/// included, and removes the folder. When `lifeline` closes it does so for all, and for `root`.
[[noreturn]] void become_supervisor(Descriptor lifeline, const std::filesystem::path& root,
                                    bool isolates_network) noexcept;

}  // namespace revenant::scenarios
