#include <gmock/gmock.h>

#include "engine/config/rare_paths.h"
#include "engine/config/settings.h"
#include "engine/coordinator/schedule/split_source.h"
#include "engine/exchange/exchange_client.h"
#include "engine/exchange/output_buffer.h"
#include "tests/support/matchers.h"
#include "tests/support/seeded_property.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

engine::SourceAddress start_producer(SmallWorld& small, std::uint32_t task, std::uint64_t pages) {
  const auto program = [=](sim::Process& process) {
    auto& buffer = process.make<engine::OutputBuffer>(process);
    process.serve<engine::GetPages>(
        [&](const auto& request) { return buffer.get(request.first, request.most_bytes); });
    process.serve<engine::AcknowledgePages>([&](const auto& request) {
      buffer.acknowledge(request.next);
      return sim::Done{};
    });
    for (std::uint64_t page = 0; page < pages; ++page) {
      process.sleep(sim::Duration{process.random("pace").between(0, 3000)});
      buffer.add(std::make_shared<engine::ExchangePage>(engine::ExchangePage{
          .attempt = {.unit = model::Unit{task}}, .statistics = {.rows = page}}));
    }
    buffer.finish();
  };
  return {{{.task = model::TaskNumber{task}}},
          small.start("producer " + std::to_string(task), program).id()};
}

faults::Plan message_faults(std::uint32_t tasks) {
  using enum faults::FaultKind;
  faults::Plan plan(*rc::gen::inRange<std::size_t>(0, 12));
  for (faults::Fault& fault : plan) {
    fault.kind = *rc::gen::element(duplicate, reorder, delay, drop);
    fault.at.scope = "exchange / task " + std::to_string(*rc::gen::inRange(0U, tasks));
    fault.at.operation =
        *rc::gen::element("exchange.get_pages", "exchange.get_pages", "exchange.acknowledge");
    fault.at.ordinal = *rc::gen::inRange(1U, 5U);
    if (info(fault.kind).strikes_at(sim::Moment::reply) && *rc::gen::arbitrary<bool>())
      fault.at.moment = sim::Moment::reply;
    if (info(fault.kind).lasts)
      fault.until.after = *rc::gen::element<sim::Duration>(2ms, 7001ms, 20s);
  }
  return plan;
}

TEST(ExchangeProperty, DeliversEachPageOnceAndInOrderUnderDuplicationReorderingAndRemoval) {
  std::size_t struck = 0;
  std::size_t cut_off = 0;
  check_property(300, [&] {
    const auto tasks = *rc::gen::inRange(1U, 4U);
    const auto pages = *rc::gen::container<std::vector<std::uint64_t>>(
        tasks, rc::gen::inRange<std::uint64_t>(0, 9));
    const auto removed = *rc::gen::inRange(0U, 2 * tasks);
    const sim::Duration removal{*rc::gen::inRange(0, 12'000)};
    sim::KnobValues knobs;
    for (const sim::Knob* size :
         {&engine::settings::sink_buffer, &engine::settings::exchange_buffer,
          &engine::settings::response_size})
      knobs.set(*size, *rc::gen::element(1, 70, 10'000));
    knobs.set(engine::rare::ask_again.enabled, *rc::gen::element(0, 1));
    SmallWorld small(message_faults(tasks), knobs, sim::Seed{*rc::gen::arbitrary<std::uint64_t>()});
    std::vector<engine::SourceAddress> sources;
    sources.reserve(tasks);
    for (std::uint32_t task = 0; task < tasks; ++task)
      sources.push_back(start_producer(small, task, pages[task]));
    std::vector<std::vector<std::uint64_t>> received(tasks);
    bool ended = false;
    small.start("consumer", [&](sim::Process& process) {
      auto& client = process.make<engine::ExchangeClient>(process, "exchange");
      process.spawn("removal", [&] {
        process.sleep(removal);
        if (removed < tasks) client.remove_source(sources[removed].task.id);
      });
      client.no_more_sources(tasks);
      process.sleep(1ms);
      for (std::uint32_t twice = 0; twice < 2 * tasks; ++twice)
        client.add_source(sources[twice % tasks]);
      while (const engine::SharedPage page = client.next())
        received[number(page->attempt.unit)].push_back(page->statistics.rows);
      ended = true;
    });
    small.world.scheduler().run_until(sim::Instant{1h});
    RC_ASSERT(ended);
    for (std::uint32_t task = 0; task < tasks; ++task) {
      RC_ASSERT(received[task].size() == pages[task] ||
                (task == removed && received[task].size() < pages[task]));
      for (std::size_t i = 0; i < received[task].size(); ++i) RC_ASSERT(received[task][i] == i);
      cut_off += received[task].size() < pages[task] ? 1 : 0;
    }
    struck += small.executor.plan().size() - small.executor.unreached().size();
  });
  EXPECT_GT(struck, 200);
  EXPECT_GT(cut_off, 20);
}

TEST(RewindProperty, GivesBackTheSameSplitsInTheSameOrderEvenDuringDiscovery) {
  check_property(200, [] {
    constexpr std::uint32_t kUnits = 3;
    engine::SplitSource source(kUnits);
    std::array<std::vector<std::string>, kUnits> found;
    std::array<std::vector<std::string>, kUnits> taken;
    const auto take = [&](std::uint32_t unit) {
      const auto batch = source.take(model::Unit{unit});
      for (const model::Split& split : batch.splits) taken.at(unit).push_back(split.path);
      RC_ASSERT(taken.at(unit) == found.at(unit));
      RC_ASSERT(batch.is_last == !source.is_discovering());
    };
    for (int step = *rc::gen::inRange(0, 60); step > 0; --step) {
      const auto unit = *rc::gen::inRange(0U, kUnits);
      const char action = *rc::gen::elementOf(std::string("aaaaaattttrrrre"));
      if (action == 'a' && source.is_discovering())
        source.add(model::Unit{unit}, {found.at(unit).emplace_back(std::to_string(step))});
      if (action == 't') take(unit);
      if (action == 'e') source.end_discovery();
      if (action != 'r') continue;
      source.rewind(model::Unit{unit});
      taken.at(unit).clear();
    }
    for (std::uint32_t unit = 0; unit < kUnits; ++unit) take(unit);
  });
}

}  // namespace
}  // namespace revenant::testing
