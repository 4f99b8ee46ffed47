#pragma once

#include "model/data/copy_format.h"
#include "properties/built_in.h"
#include "properties/core/judging.h"
#include "properties/core/stored_tables.h"
#include "tests/support/matchers.h"

namespace revenant::testing {

using ChangeKind = sim::StoreChange::Kind;
using Ending = model::JobEnded::Ending;
using SectionStep = model::SectionFact::Step;
using model::AttemptStep;

/// A job of one unit, whose one split should give the rows 1 and 2 in two files.
class Judges : public ::testing::Test {
 protected:
  static constexpr model::JobId kJob{1};
  static constexpr model::AttemptId kFirst{kJob, {}, {}, model::AttemptNumber{0}};
  static constexpr model::AttemptId kSecond{kJob, {}, {}, model::AttemptNumber{1}};

  Judges() { tell(model::CoordinatorStarted{kJob}); }

  static model::Page one_and_two() {
    model::Page page = model::Page::empty({{"n", model::Type::bigint}});
    for (const std::int64_t value : {1, 2}) page.add_row({value});
    return page;
  }

  [[nodiscard]] sim::Bytes file_of(std::int64_t value) const {
    model::Page page = model::Page::empty(obligation.writes[0].table.schema);
    page.add_row({value});
    return sim::Bytes(model::encode_copy_file(page));
  }

  void add(decltype(sim::Record::what) what) {
    const sim::EventId event{outcome.history.records.size() + 1};
    outcome.history.records.push_back(
        {event, in_one_step ? sim::EventId{} : event, {}, {}, std::move(what)});
  }
  void tell(model::Fact fact) { add(std::any(std::move(fact))); }
  void step(AttemptStep which, const model::AttemptId& attempt) {
    tell(model::AttemptFact{which, attempt, {}});
  }

  void section(SectionStep which, std::uint32_t id) {
    tell(model::SectionFact{which, kJob, model::StageId{id}});
  }

  void change(ChangeKind kind, const std::string& path, const model::AttemptId& owner,
              std::int64_t value = 0) {
    const sim::Stamp stamp = properties::stamp_of(owner);
    add(sim::StoreChange{kind, path, stamp, file_of(value), kind == ChangeKind::written ? "" : "7",
                         stamp});
  }
  void write(const std::string& path, const model::AttemptId& owner, std::int64_t value) {
    change(ChangeKind::written, path, owner, value);
  }

  void work(const model::AttemptId& attempt) {
    step(AttemptStep::assigned, attempt);
    step(AttemptStep::started, attempt);
    tell(model::SplitRead{attempt, {"input/0"}});
    for (const int value : {1, 2}) tell(model::FileProduced{attempt, file_of(value).hash()});
    step(AttemptStep::finished, attempt);
    step(AttemptStep::ended, attempt);
  }

  void work_and_publish() {
    work(kFirst);
    step(AttemptStep::accepted, kFirst);
    write("t/a", kFirst, 1);
    write("t/b", kFirst, 2);
  }

  void end(Ending ending, std::optional<model::Statistics> statistics = {}) {
    tell(model::JobEnded{kJob, {}, ending, "a reason", std::move(statistics)});
  }

  std::vector<std::string> broken(bool also_atomic = false) {
    properties::Properties checked = properties::built_in_properties();
    std::erase_if(checked,
                  [&](const auto& property) { return !property.by_default && !also_atomic; });
    properties::Outcome judged = outcome;
    properties::SnapshotLogs logs;
    properties::judge_job(obligation, properties::JobRecords(judged.history).of(obligation),
                          run_context, checked, logs, judged);
    std::vector<std::string> names;
    names.reserve(judged.violations.size());
    for (const properties::Violation& violation : judged.violations)
      names.push_back(violation.property);
    return names;
  }

  properties::Obligation obligation{
      kJob, {{{"t", "t", {{"n", model::Type::bigint}}}}}, {{"input"}}, one_and_two()};
  properties::StoredFiles files_before{{"input/0", {}}};
  properties::RunContext run_context{.files_before = files_before, .lifespan_cap = 1};
  properties::Outcome outcome;
  bool in_one_step = false;
};

}  // namespace revenant::testing
