#include "scenarios/programs/preload/attachment.h"

#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace revenant::preload {
namespace {

ClockPage* own_page = nullptr;
bool has_looked = false;
Path childs_page;

ClockPage* map_page(const char* path) {
  const int file = path == nullptr ? -1 : REVENANT_REAL(open)(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* mapped = mmap(nullptr, sizeof(ClockPage), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return mapped == MAP_FAILED ? nullptr : static_cast<ClockPage*>(mapped);
}

// The page may name the next child's by the time that this one runs. What a killed actor leaves
// behind must pass on to the supervisor.
void prepare_fork() {
  childs_page = own_page == nullptr ? Path{} : own_page->next_page;
  if (childs_page[0] != '\0') prctl(PR_SET_CHILD_SUBREAPER, 0);
}

// A fork server's child becomes an actor before any of its own code runs, such as Python's
// reseeding.
void become_actor() {
  if (childs_page[0] == '\0') return;
  own_page = map_page(childs_page.data());
  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/// Whether a loaded file has Go's runtime, which makes its system calls itself.
int has_go_note(dl_phdr_info* file, std::size_t /*size*/, void* /*unused*/) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  for (std::size_t i = 0; i < file->dlpi_phnum; ++i) {
    const auto& segment = file->dlpi_phdr[i];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* notes = reinterpret_cast<const char*>(file->dlpi_addr + segment.p_vaddr);
    for (std::size_t at = 0;
         segment.p_type == PT_NOTE && at + sizeof(ElfW(Nhdr)) + 4 <= segment.p_memsz;) {
      const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
      if (note->n_namesz == 4 && std::memcmp(note + 1, "Go\0", 4) == 0) return 1;
      at += sizeof *note + padded(note->n_namesz) + padded(note->n_descsz);
    }
  }
  return 0;
}

[[gnu::constructor]] void attach() {
  if (page() != nullptr && dl_iterate_phdr(has_go_note, nullptr) != 0) page()->has_escaped = true;
  pthread_atfork(prepare_fork, nullptr, become_actor);
}

}  // namespace

// Other libraries' constructors may come before ours. None has started a thread by then.
ClockPage* page() {
  if (!has_looked && environ != nullptr) {
    has_looked = true;
    own_page = map_page(std::getenv(kPageVariable));
  }
  return own_page;
}

}  // namespace revenant::preload
