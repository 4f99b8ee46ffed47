#include "scenarios/cli/parser.h"

#include <CLI/CLI.hpp>

#include "scenarios/cli/ci_environment.h"

namespace revenant::scenarios {
namespace {

/// Throws for the first word that `app` or its command did not understand.
void refuse_leftovers(const CLI::App& app) {
  if (const auto words = app.remaining(); !words.empty()) {
    std::vector<std::string> known;
    const bool is_option = words.front().starts_with('-');
    if (is_option) {
      for (const CLI::Option* option : app.get_options()) {
        if (option->nonpositional()) known.push_back(option->get_name());
      }
    } else {
      for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    }
    if (is_option && app.get_parent() == nullptr && !app.get_subcommands().empty())
      throw faults::BadInput("the option \"{}\" must come after the command", words.front());
    const std::string word =
        words.front().substr(0, is_option ? words.front().find('=') : std::string::npos);
    if (!is_option && app.get_parent() != nullptr)
      throw faults::BadInput("unexpected argument \"{}\"", word);
    throw faults::BadInput("unknown {} \"{}\"; {}", is_option ? "option" : "command", word,
                           faults::suggest_name(word, known));
  }
  for (const CLI::App* command : app.get_subcommands()) refuse_leftovers(*command);
}

}  // namespace

void Parser::parse() {
  try {
    app_.parse(std::vector<std::string>(words_.rbegin(), words_.rend() - 1));
  } catch (const CLI::Success&) {
    throw;
  } catch (const CLI::ParseError& error) {
    throw faults::BadInput("{}; see --help", error.what());
  }
  refuse_leftovers(app_);
}

CLI::Option* Parser::add(const char* name, const char* placeholder, const char* meaning,
                         const std::function<void(const std::string&)>& read) {
  return command_.add_option_function<std::string>(name, read, meaning)->type_name(placeholder);
}

CLI::Option* Parser::add_list(const char* name, const char* placeholder, const char* meaning,
                              std::vector<std::string>& words) {
  return command_.add_option(name, words, meaning)->type_name(placeholder);
}

void Parser::add_json(const char* meaning) { command_.add_flag("--json", wants_json, meaning); }

void Parser::add_verbose() {
  command_.add_flag("--verbose,-v", is_verbose,
                    "Also print the costs, the counts of faults and probes, and every case");
}

void Parser::add_scenario_options(WorkOptions& options) {
  options.program = words_.front();
  add_list("--set", "KEY=VALUE", "Change a key of the scenario; dotted, repeatable",
           options.assignments)
      ->allow_extra_args(false);
  add_json();
}

void Parser::add_worker_options(WorkOptions& options) {
  add_number("--jobs", "J", "Worker processes (one for each processor)", options.jobs, 1,
             WorkOptions::kMostJobs);
  add("--hang-after", "TIME", "Real time after which one run counts as hung (60s)",
      [&](const std::string& text) { options.hang_after = parse_span("--hang-after", text); });
}

void Parser::add_case_options(WorkOptions& options) {
  add_worker_options(options);
  add_text("--out", "DIR", "Where cases are written (revenant-out)", options.out);
  add_number("--shrink-runs", "N", "Most runs for shrinking one failure (2000)",
             options.shrink_runs, 1);
  command_
      .add_flag_callback(
          "--no-shrink", [&] { options.shrink_runs = 0; }, "Save each failure as it was found")
      ->excludes("--shrink-runs");
}

void Parser::add_html(OutputFiles& files) {
  add_text("--html", "FILE", "Write a page that opens offline", files.html);
}

void Parser::add_report_files(OutputFiles& files) {
  add_html(files);
  add_text("--junit", "FILE", "Write the results as JUnit's XML", files.junit);
}

void Parser::add_run_files(OutputFiles& files) {
  add_text("--dump", "DIR", "Write each output table, as its reader sees it, to DIR/NAME.csv",
           files.dump);
  add_text("--cache-trace", "FILE", "Write one run's cache accesses and evictions as CSV",
           files.cache_trace);
  add_exact_csv(files);
}

void Parser::add_exact_csv(OutputFiles& files) {
  command_.add_flag_callback(
      "--exact-csv", [&] { files.formulas = model::Formulas::exact; },
      "In CSV, put no apostrophe before text that a spreadsheet would run as a formula");
}

void Parser::add_campaign_options(CampaignOptions& options) {
  add_verbose();
  add_report_files(options.files);
  add("--shard", "I/N",
      "Do only part I of N, for merge; auto asks Slurm, Kubernetes, Open MPI or GitLab",
      [&](const std::string& text) { options.shard = parse_shard(text); });
  command_.add_flag("--resume", options.resume,
                    "Go on where the same command was interrupted, if it was");
}

void Parser::add_from_commit(SeedOptions& seeds) {
  add("--from-commit", "HASH", "Start at a seed that this commit decides; auto asks the CI server",
      [&](const std::string& text) {
        const std::uint64_t first = first_seed_of_commit(text);
        if (seeds.first && command_.count("--seed") == 0)
          throw faults::BadInput(
              "--from-commit chooses the first seed, so --seeds takes only a number");
        seeds.first = first;
      })
      ->excludes("--seed");
}

CLI::Option* Parser::add_time(CampaignOptions& options) {
  return add("--time", "TIME", "Begin new runs only for this long, such as 10m",
             [&](const std::string& text) { options.time = parse_span("--time", text); });
}

CLI::Option* Parser::add_server_options(ServerOptions& server, const char* meaning) {
  CLI::Option* endpoint = add_text("--endpoint", "URL", meaning, server.url);
  CLI::Option* bucket =
      add_text("--bucket", "B", "An existing bucket; only a fresh prefix in it is used",
               server.bucket)
          ->needs(endpoint);
  add_text("--region", "R", "The region to sign for (us-east-1)", server.region)->needs(endpoint);
  command_.footer("The server's login comes from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
  return endpoint->needs(bucket);
}

}  // namespace revenant::scenarios
