#include "engine/exchange/output_buffer.h"
#include "tests/support/matchers.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

using engine::Token;

engine::SharedPage page_numbered(std::uint64_t number) {
  return std::make_shared<engine::ExchangePage>(
      engine::ExchangePage{.statistics = {.rows = number}});
}

std::vector<std::uint64_t> numbers_in(const sim::Result<engine::PageBatch>& batch) {
  std::vector<std::uint64_t> numbers;
  for (const engine::SharedPage& page : batch.value().pages)
    numbers.push_back(page->statistics.rows);
  return numbers;
}

void with_buffer(std::int64_t capacity,
                 const std::function<void(sim::Process&, engine::OutputBuffer&)>& program) {
  sim::KnobValues knobs;
  knobs.set(engine::settings::sink_buffer, capacity);
  SmallWorld small({}, knobs);
  bool ended = false;
  small.start("worker", [&](sim::Process& process) {
    program(process, process.make<engine::OutputBuffer>(process));
    ended = true;
  });
  small.run();
  EXPECT_TRUE(ended);
}

TEST(OutputBuffer, RepeatsPagesUntilALaterTokenAcknowledgesThem) {
  with_buffer(1000, [](sim::Process&, engine::OutputBuffer& buffer) {
    for (const std::uint64_t number : {0, 1, 2}) buffer.add(page_numbered(number));
    EXPECT_THAT(numbers_in(buffer.get(Token{0}, 1000)), ElementsAre(0, 1, 2));
    EXPECT_THAT(numbers_in(buffer.get(Token{0}, 1)), ElementsAre(0));
    EXPECT_THAT(numbers_in(buffer.get(Token{1}, 1000)), ElementsAre(1, 2));
    EXPECT_THAT(numbers_in(buffer.get(Token{0}, 1000)), IsEmpty());
    EXPECT_EQ(buffer.get(Token{4}, 1000).error(), sim::Error::invalid_request);
    buffer.finish();
    EXPECT_FALSE(buffer.get(Token{1}, 1)->complete);
    EXPECT_TRUE(buffer.get(Token{2}, 1)->complete);
  });
}

TEST(OutputBuffer, HoldsItsProducerBackUntilThereIsRoomAndThenUntilDelivery) {
  with_buffer(1, [](sim::Process& process, engine::OutputBuffer& buffer) {
    process.spawn("consumer", [&process, &buffer] {
      for (const Token next : {Token{1}, Token{2}}) {
        process.sleep(10s);
        buffer.acknowledge(next);
      }
    });
    buffer.add(page_numbered(0));
    buffer.add(page_numbered(1));
    EXPECT_EQ(process.now(), sim::LocalTime{10s});
    EXPECT_TRUE(buffer.await_delivery());
    EXPECT_EQ(process.now(), sim::LocalTime{20s});
  });
}

TEST(OutputBuffer, AFailedProducerNeverSaysComplete) {
  with_buffer(1000, [](sim::Process&, engine::OutputBuffer& buffer) {
    buffer.add(page_numbered(0));
    buffer.finish();
    buffer.close();
    const auto batch = buffer.get(Token{0}, 1000);
    EXPECT_THAT(numbers_in(batch), IsEmpty());
    EXPECT_FALSE(batch->complete);
    EXPECT_FALSE(buffer.await_delivery());
  });
}

}  // namespace
}  // namespace revenant::testing
