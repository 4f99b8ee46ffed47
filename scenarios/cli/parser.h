#pragma once

#include "scenarios/campaign/campaign.h"
#include "scenarios/campaign/replay_file.h"
#include "scenarios/cli/option_values.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI
namespace revenant::scenarios {

/// The options of the one command that was given. A command binds each to a field of its request,
/// and then calls `parse`. `placeholder` stands for the value in the help.
class Parser {
 public:
  Parser(CLI::App& app, CLI::App& command, std::vector<std::string> words)
      : app_(app), command_(command), words_(std::move(words)) {}

  /// Fills in the fields. Throws `BadInput`, or CLI11's request for the help.
  void parse();

  [[nodiscard]] CLI::App& command() { return command_; }

  CLI::Option* add(const char* name, const char* placeholder, const char* meaning,
                   const std::function<void(const std::string&)>& read);
  CLI::Option* add_list(const char* name, const char* placeholder, const char* meaning,
                        std::vector<std::string>& words);

  template <class Text>
  CLI::Option* add_text(const char* name, const char* placeholder, const char* meaning,
                        Text& text) {
    return add(name, placeholder, meaning, [&text](const std::string& given) { text = given; });
  }

  template <class Number>
  CLI::Option* add_number(const char* name, const char* placeholder, const char* meaning,
                          Number& number, std::uint64_t least = 0,
                          std::uint64_t most = UINT64_MAX) {
    return add(name, placeholder, meaning, [=, &number](const std::string& given) {
      number = Number{parse_number(name, given, least, most)};
    });
  }

  /// The groups of options that several commands have.
  void add_json(const char* meaning = "Print one JSON object");
  void add_verbose();
  void add_scenario_options(WorkOptions& options);
  void add_worker_options(WorkOptions& options);
  void add_case_options(WorkOptions& options);
  void add_html(OutputFiles& files);
  void add_report_files(OutputFiles& files);
  void add_run_files(OutputFiles& files);
  void add_exact_csv(OutputFiles& files);
  void add_campaign_options(CampaignOptions& options);
  void add_from_commit(SeedOptions& seeds);
  CLI::Option* add_time(CampaignOptions& options);
  /// Returns `--endpoint`.
  CLI::Option* add_server_options(ServerOptions& server, const char* meaning);

  bool wants_json = false;
  bool is_verbose = false;

 private:
  CLI::App& app_;
  CLI::App& command_;
  std::vector<std::string> words_;  ///< From the program's name on.
};

}  // namespace revenant::scenarios
