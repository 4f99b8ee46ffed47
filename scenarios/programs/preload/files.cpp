// Files that matter to a run: the random devices, the frequency, and those that carry state past
// the store.

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <string_view>
#include <tuple>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "scenarios/programs/preload/attachment.h"

using namespace revenant::preload;

namespace {

/// By descriptor, whether it was once a random device.
std::array<std::atomic<bool>, 1024> was_random;

bool gives_entropy(int file) {
  struct stat status {};
  return fstat(file, &status) == 0 && S_ISCHR(status.st_mode) &&
         (status.st_rdev == makedev(1, 8) || status.st_rdev == makedev(1, 9));
}

void note_if_changed(ClockPage& shared, int file) {
  struct stat status {};
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
      span_of(status.st_mtim) < shared.watched_from ||
      span_of(status.st_mtim) > shared.watched_until)
    return;
  Path link{};
  Path found{};
  std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", file);
  if (readlink(link.data(), found.data(), found.size() - 1) < 0) return;
  // The kernel dates its own files when they are first looked at.
  if (const std::string_view path = found.data();
      !path.ends_with(".pyc") && !path.starts_with("/proc/") && !path.starts_with("/sys/") &&
      !path.starts_with(shared.own_folder.data()))
    shared.changed_file = found;
}

int opened(int file, std::string_view path, bool is_for_reading) {
  ClockPage* shared = page();
  if (file < 0 || shared == nullptr) return file;
  if (path.ends_with("random") && static_cast<std::size_t>(file) < was_random.size())
    was_random[static_cast<std::size_t>(file)] = true;
  if (is_for_reading && shared->watched_until > Nanoseconds{} && shared->changed_file[0] == '\0')
    note_if_changed(*shared, file);
  return file;
}

/// Without this file Abseil times the processor against our clock, for a while that differs between
/// runs, and with a lock held for which its other threads poll.
constexpr std::string_view kFrequencyFile = "/sys/devices/system/cpu/cpu0/tsc_freq_khz";

int open_frequency() {
  constexpr std::string_view kKilohertz = "2000000\n";
  const int file = memfd_create("frequency", MFD_CLOEXEC);
  std::ignore = pwrite(file, kKilohertz.data(), kKilohertz.size(), 0);
  return file;
}

int open_at(int folder, const char* path, int flags, std::va_list rest) {
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const int file = REVENANT_REAL(openat)(folder, path, flags, creates ? va_arg(rest, mode_t) : 0);
  if (file < 0 && errno == ENOENT && path == kFrequencyFile) return open_frequency();
  return file < 0 ? file : opened(file, path, (flags & O_ACCMODE) != O_WRONLY);
}

}  // namespace

REVENANT_EXPORT int openat(int folder, const char* path, int flags, ...) {
  std::va_list rest;
  va_start(rest, flags);
  const int file = open_at(folder, path, flags, rest);
  va_end(rest);
  return file;
}

REVENANT_EXPORT int open(const char* path, int flags, ...) {
  std::va_list rest;
  va_start(rest, flags);
  const int file = open_at(AT_FDCWD, path, flags, rest);
  va_end(rest);
  return file;
}

REVENANT_EXPORT [[gnu::alias("openat")]] int openat64(int folder, const char* path, int flags, ...);
REVENANT_EXPORT [[gnu::alias("open")]] int open64(const char* path, int flags, ...);

REVENANT_EXPORT FILE* fopen(const char* path, const char* mode) {
  FILE* stream = REVENANT_REAL(fopen)(path, mode);
  if (stream != nullptr) opened(fileno(stream), path, mode[0] == 'r');
  return stream;
}

REVENANT_EXPORT [[gnu::alias("fopen")]] FILE* fopen64(const char* path, const char* mode);

REVENANT_EXPORT ssize_t read(int file, void* bytes, std::size_t size) {
  const auto number = static_cast<std::size_t>(file);
  if (number < was_random.size() && was_random[number]) {
    if (gives_entropy(file)) return getrandom(bytes, size, 0);
    was_random[number] = false;
  }
  return REVENANT_REAL(read)(file, bytes, size);
}
