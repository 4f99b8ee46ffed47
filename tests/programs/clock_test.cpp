#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

using nlohmann::json;

class ProgramClock : public ProgramRig {
 protected:
  /// A fault at the request "measured" of timing.py.
  static json at_request(const std::string& kind, const char* moment, const json& more = {}) {
    json fault = fault_at(kind, "writer-1 / write / PUT measured", "s3.put", moment);
    if (more.is_object()) fault.update(more);
    return json::array({fault});
  }

  /// What timing.py notes. A replay makes its run twice, and both must agree.
  std::vector<std::string> noted(std::vector<std::string> words,
                                 const json& changes = json::object()) {
    words.insert(words.begin(), "timing.py");
    json scenario{{"check", "commits-once"}};
    scenario.update(changes);
    write_scenario(words, scenario);
    last = replay();
    EXPECT_EQ(last.status, 0) << last.out << last.err;
    std::vector<std::string> lines = notes();
    const auto middle = lines.begin() + std::ssize(lines) / 2;
    EXPECT_TRUE(std::equal(lines.begin(), middle, middle, lines.end()))
        << ::testing::PrintToString(lines);
    lines.erase(middle, lines.end());
    return lines;
  }

  Finished last;
};

TEST_F(ProgramClock, EveryKindOfWaitPassesInVirtualTime) {
  EXPECT_THAT(noted({"wait_in_every_way"}),
              ElementsAre("sleep 3600 3600", "event 3600 3600", "lock 3600 3600", "queue 3600 3600",
                          "select 3600 3600", "epoll 3600 3600", "socket 3600 3600",
                          "asyncio 3600 3600", "child 3600 3600"));
  EXPECT_THAT(last.out, Not(HasSubstr("timing was not tested")));
}

TEST_F(ProgramClock, ABusyWaitEnds) {
  EXPECT_THAT(noted({"spin_on_the_clock"}), ElementsAre("spun True"));
}

TEST_F(ProgramClock, ALoopThatEndsByItselfTakesTheTimeThatItAsksFor) {
  EXPECT_THAT(noted({"loop_for_a_while"}), ElementsAre("5", "0", "True"));
}

TEST_F(ProgramClock, ALocksBackOffPassesOnlyOnTheProgramsOwnClock) {
  const auto simulated_with = [&](const std::string& sleeps) {
    EXPECT_THAT(noted({"back_off", sleeps}), ElementsAre(sleeps + ".0"));
    return replay({"--json"}).json()["simulated_seconds"].get<double>();
  };
  const double without = simulated_with("0");
  EXPECT_EQ(simulated_with("50"), without);
  EXPECT_NEAR(simulated_with("1000"), without + 0.01, 0.001);
}

TEST_F(ProgramClock, AgreesWithTheStoresDates) {
  EXPECT_THAT(noted({"compare_dates", "610000"}), ElementsAre("agree True True"));
}

TEST_F(ProgramClock, APauseAJumpAndDriftAreFelt) {
  const auto under = [&](const char* kind, const json& more) {
    return noted({"measure_a_request"}, {{"faults", at_request(kind, "request", more)}}).at(0);
  };
  EXPECT_EQ(under("pause", {{"for", "2h"}}), "7300 7300");
  EXPECT_EQ(under("clock-offset", {{"by", "-1h"}}), "-3500 100");
  write_scenario({"timing.py", "measure_a_request"},
                 {{"faults", at_request("clock-drift", "request", {{"ppm", 1'000'000}})}});
  EXPECT_NEAR(replay({"--json"}).json()["simulated_seconds"].get<double>(), 50, 1);
  EXPECT_THAT(notes(), Contains("100 100"));
}

TEST_F(ProgramClock, TheProgramsOwnTimeOutFiresIfTheConnectionStaysSilent) {
  const json lost = at_request("lost-reply", "reply");
  EXPECT_THAT(noted({"time_out"}, {{"faults", lost}}), ElementsAre("RemoteDisconnected 2"));
  EXPECT_THAT(noted({"time_out"}, {{"faults", lost}, {"knobs", {{"program.silence", "2m"}}}}),
              ElementsAre("TimeoutError 30"));
}

TEST_F(ProgramClock, ExploreEndsAPauseOnBothSidesOfThatTimeOut) {
  write_scenario({"timing.py", "time_out"}, {{"faults", {{"kinds", {"pause"}}}}});
  std::ignore = program.run({"explore", "scenario.json"});
  EXPECT_THAT(notes(), ::testing::IsSupersetOf({"200 29", "TimeoutError 31"}));
}

TEST_F(ProgramClock, BackingOffOutlastsAThrottle) {
  const auto lines = noted({"outlast_a_throttle"},
                           {{"faults", at_request("throttle", "request", {{"for", "5s"}})}});
  EXPECT_THAT(lines, ElementsAre(::testing::AnyOf("tries 16", "tries 17", "tries 18")));
}

TEST_F(ProgramClock, RandomnessFollowsTheSeedAndDiffersBetweenActors) {
  const auto lines = noted({"draw"}, {{"committer", {{"writers", 2}}}});
  ASSERT_EQ(lines.size(), 2);
  EXPECT_NE(lines[0].substr(9, 36), lines[1].substr(9, 36));
  program.folder.write("notes", "");
  std::ignore = program.run({"run", "scenario.json", "--seed=2"});
  EXPECT_THAT(notes(), AllOf(Not(IsEmpty()), Not(Contains(lines[0])), Not(Contains(lines[1]))));
}

TEST_F(ProgramClock, TimersGoOnBetweenSteps) {
  EXPECT_THAT(noted({"none"}, json::parse(R"({"check": "no-zombie", "committer": {"writers": null},
      "tables": {"t": {"columns": {"i": "bigint"}, "rows": [[1]], "files_per_bucket": 1}},
      "sql": "CREATE TABLE u AS SELECT * FROM t", "cluster": {"workers": 1}})")),
              ::testing::SizeIs(::testing::Ge(5)));
}

TEST_F(ProgramClock, ASpinningThreadIsNamed) {
  std::ignore = noted({"spin_in_a_thread"});
  EXPECT_THAT(last.out, HasSubstr("! a thread of the program spins"));
}

TEST_F(ProgramClock, AProgramWithoutTheLibraryKeepsTheRealClockAndGetsRealDates) {
  const std::string script = source_path("tests/programs/scripts/timing.py");
  const json command{"env", "-u", "LD_PRELOAD", "python3", "-B", script, "compare_dates", "0"};
  EXPECT_THAT(noted({}, {{"committer", {{"command", command}}}}), ElementsAre("agree True False"));
  EXPECT_THAT(last.out, HasSubstr("! timing was not tested, since the program escapes"));

  const auto lines = noted({"outlast_a_throttle"},
                           {{"committer", {{"clock", "real"}}},
                            {"faults", at_request("throttle", "request", {{"for", "5s"}})}});
  EXPECT_THAT(lines, ElementsAre("tries 3"));
  EXPECT_THAT(last.out, HasSubstr("! timing was not tested, since the program is on the real"));
}

TEST_F(ProgramClock, ALibraryThatCannotBeLoadedIsNamedWithTheWayOut) {
  std::filesystem::create_directory(program.folder.path("a b"));
  const ScopedVariable folder("TMPDIR", program.folder.path("a b"));
  write_scenario({"timing.py", "draw"});
  const Finished run = replay();
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("could not load Revenant's clock"), HasSubstr(R"("clock": "real")")));
  EXPECT_EQ(replay({"--set=committer.clock=real"}).status, 0);
  EXPECT_TRUE(std::filesystem::is_empty(program.folder.path("a b")));
}

using LeaseSweeps = ProgramClock;

TEST_F(LeaseSweeps, OnePauseBreaksAWriteThatOnlyALeaseGuards) {
  write_scenario({"leases.py", "overwrites", "1800", "1000"},
                 {{"committer", {{"writers", 2}}}, {"faults", {{"kinds", {"pause"}}}}});
  const Finished found = program.run({"explore", "scenario.json", "--no-shrink"});
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.out, AllOf(HasSubstr("✗ commits-once"), HasSubstr("FAULT"),
                               HasSubstr("reports write-1 as committed"),
                               HasSubstr("reports write-2 as committed")));
}

TEST_F(LeaseSweeps, ADaysWaitForALostHoldersLeaseIsNoViolation) {
  const auto crash = [](const char* writer) {
    return json::array(
        {fault_at("crash", writer + std::string(" / write / GET table"), "s3.get", "request")});
  };
  std::string stories;
  for (const char* holder : {"writer-1", "writer-2"}) {
    write_scenario(
        {"leases.py", "swaps", "86400", "3"},
        {{"committer", {{"writers", 2}}}, {"faults", crash(holder)}, {"check", nullptr}});
    const Finished run = replay();
    EXPECT_EQ(run.status, 0) << run.out;
    stories += run.out;
  }
  EXPECT_THAT(stories, HasSubstr("its further waits were lengthened"));
}

}  // namespace
}  // namespace revenant::testing
