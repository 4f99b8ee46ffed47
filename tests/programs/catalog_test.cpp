// The Iceberg REST catalog: under faults, beside a real one, and under PyIceberg.

#include "tests/conformance/s3_server.h"
#include "tests/programs/program_rig.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

using nlohmann::json;

class CatalogSweeps : public ProgramRig {
 protected:
  Finished explore_client(const std::string& manner) {
    write_scenario({"catalog_client.py", manner},
                   {{"committer", {{"catalog", "iceberg-rest"}, {"writers", 2}}},
                    {"check", nullptr},
                    {"knobs", {{"catalog.error_status", 504}}},
                    {"faults", {{"kinds", {"error-after", "late-landing"}}}}});
    return program.run({"explore", "scenario.json", "--no-shrink", "--jobs=1"});
  }
};

TEST_F(CatalogSweeps, AClientThatDeletesItsFilesAfterAnUnknownCommitIsConvicted) {
  const Finished run = explore_client("tidy");
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out, ::testing::ContainsRegex("broke +commits-once, durable"));
  EXPECT_THAT(notes(), ::testing::IsSupersetOf({"409", "504", "None"}));
}

TEST_F(CatalogSweeps, OneThatKeepsThemHolds) {
  const Finished run = explore_client("careful");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

class CatalogRealServerSweeps : public ProgramRig {
 protected:
  void SetUp() override { require_installed("servers"); }
};

TEST_F(CatalogRealServerSweeps, AnswersAsSeaweedFsDoes) {
  const S3Server server("SeaweedFS's catalog");
  write_scenario(
      {"catalogs.py", server.catalog_url(), std::to_string(sized(10, 100))},
      {{"committer", {{"catalog", "iceberg-rest"}, {"network", "host"}, {"clock", "real"}}}});
  EXPECT_THAT(replay().out, HasSubstr("there is no table to test"));
  const json found = json::parse(notes().at(0));
  EXPECT_THAT(found["differences"], IsEmpty());
  for (const char* answer : {"commit 200", "commit 409", "POST 409", "GET 404", "DELETE 204"})
    EXPECT_TRUE(found["answers"].contains(answer)) << answer;
}

class PyIcebergSweeps : public ProgramRig {
 protected:
  void SetUp() override { require_installed("iceberg"); }

  [[nodiscard]] Finished beside_an_upsert(std::vector<std::string> words) const {
    words.insert(
        words.end(),
        {shipped("programs/iceberg.json"), "--set=committer.initial_keys=[1, 2]",
         R"(--set=committer.operations=[{"do": "append", "keys": [11]}, {"do": "upsert", "keys": [1, 3], "by": "writer-2", "at": "500ms"}])"});
    return program.run(words);
  }

 private:
  ScopedVariable path_{"PATH", source_path("build/iceberg/bin:") + std::getenv("PATH")};
};

TEST_F(PyIcebergSweeps, ACommitThatTookEffectAndAnswered500IsUnknown) {
  const json error =
      fault_at("error-after", "writer-1 / append-1 / POST v1/namespaces/db/tables/table",
               "catalog.commit", "reply");
  const Finished run = beside_an_upsert(
      {"replay", "--seed=1", "--allow-command", "--set=faults=" + json::array({error}).dump()});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr("reports append-1 as unknown"), HasSubstr("append-1 [11]")));
}

using PyIcebergLongSweeps = PyIcebergSweeps;

TEST_F(PyIcebergLongSweeps, HoldsUnderEveryPlacementOfOneFault) {
  const Finished run = beside_an_upsert({"explore"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace revenant::testing
