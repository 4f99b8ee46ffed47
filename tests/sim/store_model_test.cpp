#include <map>

#include <gmock/gmock.h>

#include "sim/storage/core/file_store.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/stores.h"
#include "tests/support/seeded_property.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

struct StoreStep {
  char action = 'w';
  std::string path;
  std::string other;
  std::string content;
};

using FileMap = std::map<std::string, std::string>;

/// Applies `step` to both, and returns whether their answers agree.
bool agree_on(const StoreStep& step, sim::FileStore& store, FileMap& files, sim::StoreKind kind) {
  const std::string directory = step.path.substr(0, step.path.rfind('/'));
  const bool exists = files.contains(step.path);
  switch (step.action) {
    case 'w':
      files[step.path] = step.content;
      return store.write(step.path, sim::Bytes(std::string(step.content))).has_value();
    case 'd': files.erase(step.path); return store.remove({step.path}).has_value();
    case 't':
      std::erase_if(files,
                    [&](const auto& file) { return file.first.starts_with(directory + '/'); });
      return store.remove_tree(directory).has_value();
    case 'm': {
      if (step.path == step.other) return true;
      const bool moves = exists && (kind != sim::StoreKind::hdfs || !files.contains(step.other));
      if (moves) files[step.other] = files.extract(step.path).mapped();
      return store.make_directories(step.other.substr(0, step.other.rfind('/'))) &&
             store.rename(step.path, step.other) == moves;
    }
    default: {
      const auto read = store.read(step.path);
      return store.exists(step.path) == exists &&
             (exists ? read && read->view() == files.at(step.path)
                     : !read && read.error() == sim::Error::not_found);
    }
  }
}

TEST(StoreProperty, AllStoresAgreeWithAMapOfFiles) {
  check_property(200, [] {
    const auto kind = *rc::gen::element(sim::StoreKind::s3, sim::StoreKind::hdfs,
                                        sim::StoreKind::s3_eventual, sim::StoreKind::posix);
    const auto paths =
        rc::gen::element<std::string>("r/a/1", "r/a/2", "r/a/b/1", "r/ab/1", "r/a b/é", "r/a=1/%");
    std::vector<StoreStep> steps(*rc::gen::inRange<std::size_t>(0, 40));
    for (StoreStep& step : steps)
      step = {*rc::gen::elementOf(std::string("wwwwmmrrdt")), *paths, *paths,
              *rc::gen::arbitrary<std::string>()};
    sim::KnobValues knobs;
    for (const sim::Knob* limit : {&sim::store_knobs::part_size, &sim::store_knobs::read_size,
                                   &sim::store_knobs::list_page, &sim::store_knobs::delete_batch})
      knobs.set(*limit, *rc::gen::element(2, 7, 1000));
    SmallWorld small({}, knobs);
    const sim::StoreAddress address = sim::add_store(small.world, kind);
    std::size_t agreed = 0;
    small.start("client", [&](sim::Process& process) {
      const auto store = sim::FileStore::connect(process, address);
      FileMap files;
      for (const StoreStep& step : steps) {
        if (!agree_on(step, *store, files, kind)) return;
        std::vector<std::string> listed = store->list_files("r").value();
        std::sort(listed.begin(), listed.end());
        if (!std::equal(listed.begin(), listed.end(), files.begin(), files.end(),
                        [](const auto& path, const auto& file) { return path == file.first; }))
          return;
        ++agreed;
      }
    });
    small.run();
    RC_ASSERT(agreed == steps.size());
  });
}

}  // namespace
}  // namespace revenant::testing
