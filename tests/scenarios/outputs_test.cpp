// No output loses a file of the user's, or turns their text into a command.

#include <filesystem>

#include "tests/scenarios/command_test.h"

namespace revenant::testing {
namespace {

namespace fs = std::filesystem;

using Outputs = CommandTest;

TEST_F(Outputs, ReplaceOnlyAFileOfTheirOwnKind) {
  const std::string mine = file("s.json");
  const std::vector<std::vector<std::string>> commands{
      {"run", "s.json", "--junit"},
      {"explore", "s.json", "--html"},
      {"fuzz", "--runs=2", "--junit"},
      {"study", "s.json", "--csv"},
      {"replay", "s.json", "--seed=1", "--perfetto"},
      {"matrix", "--committer=v2", "--store=hdfs", "--seeds=4", "--faults=0", "--no-shrink",
       "--html"}};
  for (std::vector<std::string> words : commands) {
    folder.write("other.json", mine);
    words.emplace_back("other.json");
    const Finished refused = run(words);
    EXPECT_EQ(refused.status, 2) << words[0];
    EXPECT_THAT(refused.err, HasSubstr("other.json is there and is not"));
    EXPECT_EQ(file("other.json"), mine);

    // An output is known by its content alone, as after a copy.
    words.back() = "first";
    fs::remove(folder.path("first"));
    std::ignore = run(words);
    folder.write("second", file("first"));
    words.back() = "second";
    EXPECT_NE(run(words).status, 2) << words[0];
  }
}

TEST_F(Outputs, AnotherXmlFileIsNoJUnitReport) {
  folder.write("phpunit.xml", "<?xml version=\"1.0\"?>\n<phpunit><testsuites/></phpunit>\n");
  EXPECT_EQ(on_scenario("run", {"--junit=phpunit.xml"}).status, 2);
}

TEST_F(Outputs, InAFolderSpareTheUsersFilesToo) {
  fs::create_directory(folder.path("out"));
  for (const char* name : {"out/copy.csv", "out/success_rate.svg", "out/no-zombie-1.html"})
    folder.write(name, "mine\n");
  EXPECT_EQ(on_scenario("run", {"--dump=out"}).status, 2);
  EXPECT_EQ(on_scenario("study", {"--plots=out", "--vary=cluster.workers=1,2"}).status, 2);
  EXPECT_THAT(run({"run", shipped("zombie.json"), "--seed=1", "--out=out"}).out,
              HasSubstr("is not replaced"));
  for (const char* name : {"out/copy.csv", "out/success_rate.svg", "out/no-zombie-1.html"})
    EXPECT_EQ(file(name), "mine\n");
}

TEST_F(Outputs, WhatAFailedJobLeftReplacesNoDump) {
  ASSERT_EQ(on_scenario("run", {"--dump=d"}).status, 0);
  const std::string good = file("d/copy.csv");
  scenario(R"({"sql": "CREATE TABLE copy AS SELECT id / 0 AS id, page FROM visits"})");
  EXPECT_THAT(on_scenario("run", {"--dump=d"}).out, HasSubstr("kept the earlier d/copy.csv"));
  EXPECT_EQ(file("d/copy.csv"), good);
  scenario(R"({"sql": "CREATE TABLE copy AS SELECT * FROM visits WHERE id < 0"})");
  EXPECT_THAT(on_scenario("run", {"--dump=d"}).out, HasSubstr("since no job committed a row"));
  EXPECT_EQ(file("d/copy.csv"), good);
  scenario(R"({"sql": "CREATE TABLE copy AS SELECT * FROM visits WHERE id = 3"})");
  EXPECT_EQ(on_scenario("run", {"--dump=d"}).status, 0);
  EXPECT_EQ(file("d/copy.csv"), "id,page\n3,cart\n");
}

TEST_F(Outputs, ATableInAnotherEncodingNeedsItsKeyAndIsDumpedAsUtf8) {
  std::ignore = folder.write("cities.csv", "id,city\n1,x\n2,\xca\xe8\xbf\xe2\n");
  scenario(R"({"tables": {"visits": {"csv": "cities.csv", "rows": null, "columns": null}}})");
  const Finished refused = on_scenario("run");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("cities.csv: line 3: this is not UTF-8 text"),
                                 HasSubstr(R"("encoding": "windows-1252")")));
  EXPECT_THAT(on_scenario("run", {"--set", "tables.visits.encoding=cyrilic"}).err,
              HasSubstr(R"(unknown encoding "cyrilic")"));
  EXPECT_EQ(on_scenario("run", {"--set", "tables.visits.encoding=windows-1251", "--dump=d"}).status,
            0);
  EXPECT_EQ(file("d/copy.csv"), "id,city\n1,x\n2,Київ\n");
}

TEST_F(Outputs, ADumpKeepsACopyOfTheUsersFileWithTheSameHeader) {
  std::ignore = folder.write("copy.csv", "id,page\n9,mine\n");
  EXPECT_THAT(on_scenario("run", {"--dump=."}).out, HasSubstr("is now ./copy.csv.~1~"));
  EXPECT_EQ(file("copy.csv.~1~"), "id,page\n9,mine\n");
  EXPECT_THAT(file("copy.csv"), HasSubstr("3,cart"));
  ASSERT_EQ(on_scenario("run", {"--dump=."}).status, 0);
  EXPECT_FALSE(fs::exists(folder.path("copy.csv.~2~")));
}

TEST_F(Outputs, KeepTheOldFilesModeAndFollowALink) {
  const fs::perms private_mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("real.xml", ""), private_mode);
  fs::create_symlink("real.xml", folder.path("junit.xml"));
  fs::create_symlink("site/page.html", folder.path("page.html"));
  ASSERT_EQ(on_scenario("run", {"--junit=junit.xml", "--html=page.html"}).status, 0);
  EXPECT_TRUE(fs::is_symlink(folder.path("junit.xml")) && fs::is_symlink(folder.path("page.html")));
  EXPECT_THAT(file("real.xml"), HasSubstr("<testsuites>"));
  EXPECT_THAT(file("site/page.html"), HasSubstr("<html"));
  EXPECT_EQ(fs::status(folder.path("real.xml")).permissions(), private_mode);
}

TEST_F(Outputs, NoCsvHoldsAFormulaUnlessExactBytesAreAskedFor) {
  scenario(
      R"json({"tables": {"visits": {"rows": [[-1, "=cmd()"], [2, "-5"], [3, "@a"], [4, "'=b"]]}},
               "sql": "CREATE TABLE copy AS SELECT id AS \"+id\", page FROM visits",
               "study": {"vary": {"plan": {"=one": {}, "two": {"cluster.workers": 2}}}}})json");
  EXPECT_THAT(on_scenario("run", {"--dump=d"}).out,
              HasSubstr("4 values in d/copy.csv got an apostrophe"));
  EXPECT_EQ(file("d/copy.csv"), "'+id,page\n-1,'=cmd()\n2,-5\n3,'@a\n4,''=b\n");
  EXPECT_THAT(on_scenario("run", {"--dump=e", "--exact-csv"}).out, Not(HasSubstr("apostrophe")));
  EXPECT_EQ(file("e/copy.csv"), "+id,page\n-1,=cmd()\n2,-5\n3,@a\n4,'=b\n");
  EXPECT_THAT(on_scenario("study", {"--csv=s.csv"}).out,
              HasSubstr("1 value in s.csv got an apostrophe"));
  EXPECT_THAT(file("s.csv"), HasSubstr("\n'=one,100,"));
  EXPECT_EQ(on_scenario("study", {"--csv=s.csv", "--exact-csv"}).status, 0);
  EXPECT_THAT(file("s.csv"), HasSubstr("\n=one,100,"));
}

TEST_F(Outputs, NoTextOfTheUsersIsACommandOnGitHub) {
  const ScopedVariable on_github("GITHUB_ACTIONS", "true");
  const ScopedVariable no_summary("GITHUB_STEP_SUMMARY", std::nullopt);
  const auto expect_inert = [](const std::string& text) {
    ASSERT_THAT(text, AllOf(StartsWith("::stop-commands::"), HasSubstr("::error::mine")));
    EXPECT_EQ(last_line(text), "::" + text.substr(17, 16) + "::\n");
  };
  scenario(R"({"study": {"title": "a\n ::error::mine ##[error]mine"}})");
  expect_inert(on_scenario("study").out);
  const Finished json = on_scenario("study", {"--json"});
  EXPECT_THAT(json.out, Not(HasSubstr("##[")));
  EXPECT_EQ(json.json()["title"], "a\n ::error::mine ##[error]mine");
  scenario(R"({"a\n::error::mine": 1})");
  expect_inert(on_scenario("explain").err);
  scenario("{}");
  EXPECT_THAT(on_scenario("explain", {"--graphviz"}).out, StartsWith("digraph"));
}

}  // namespace
}  // namespace revenant::testing
