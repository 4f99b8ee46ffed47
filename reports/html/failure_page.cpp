#include <fmt/core.h>

#include "faults/plan/case_file.h"
#include "properties/core/property.h"
#include "reports/html/markup.h"
#include "reports/html/pages.h"
#include "reports/story/narration.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

std::string clock_text(sim::Instant time) {
  return fmt::format("{:.3f} s", sim::in_seconds(time.time_since_epoch()));
}

/// The first line of a message is a sentence, and any others are details.
Html verdict_heading(const std::string& lead, const std::string& message) {
  const std::size_t end = message.find('\n');
  const Html heading = element(
      "h1", element("span", "✗ " + lead, {{"class", "bad"}}) + ": " + message.substr(0, end));
  return end == std::string::npos ? heading : heading + element("pre", message.substr(end + 1));
}

/// " at 30.378 s", or nothing for the run as a whole.
std::string moment_of(const properties::Violation& violation, const sim::History& history) {
  if (violation.shows_at_end) return " at " + clock_text(last_chance(history, violation).time);
  if (violation.event == sim::EventId{}) return "";
  return " at " + clock_text(history.events.at(raw(violation.event) - 1).time);
}

/// Some properties are rules of conduct, whose breach need leave nothing wrong in a table.
std::string damage_of(const properties::Violation& violation) {
  const std::string& property = violation.property;
  if (property == "schedule" || property == properties::kLive || property.starts_with("cache-"))
    return "";
  return fmt::format("The damage is {}{}.",
                     violation.is_permanent ? "permanent: it outlasts the run"
                                            : "transient: it is over before the run ends",
                     violation.is_silent ? ", and all that was reported was success" : "");
}

Html verdict_on(const faults::Run& run, const properties::Violation* violation) {
  const sim::History& history = run.outcome.history;
  const properties::PageDetails& page_details = run.outcome.page_details;
  Html html =
      element("h1", run.unreached.empty() ? "✓ No property was broken in this run"
                                          : "✗ No violation, but a planned fault never struck");
  if (violation != nullptr) {
    html = verdict_heading(violation->property + " broke" + moment_of(*violation, history),
                           violation->message);
    const std::string_view promise = violation->promise;
    html += element("p", (promise.empty() ? "" : fmt::format("Promised: {}. ", promise)) +
                             damage_of(*violation));
  }
  const std::size_t struck = run.plan().size() - run.unreached.size();
  html += element(
      "p", fmt::format("This is a run {}{}{}. Its seed is {}, and its {} hash to the digest {}.",
                       page_details.setup.empty() ? "" : "of " + page_details.setup,
                       page_details.setup.empty() ? "" : ", ",
                       struck == 0 ? "without any fault" : "with " + counted(struck, "fault"),
                       raw(run.replayable.seed), counted(history.event_count, "event"),
                       faults::format_digest(history.digest)));
  for (const std::string& statement : page_details.statements)
    html += element("p", statement, {{"class", "statement"}});
  Html others;
  for (const properties::Violation& other : run.outcome.violations) {
    if (&other != violation)
      others +=
          element("li", element("b", "also broken, " + other.property) + ": " + other.message);
  }
  return html + element("ul", others);
}

Html rows_sample(const char* kind, const properties::WrongRows& wrong,
                 const properties::WrongRows::Sample& sample) {
  if (sample.count == 0) return {};
  std::vector<HtmlRow> rows;
  rows.reserve(sample.first.size());
  for (const auto& values : sample.first) rows.emplace_back(values.begin(), values.end());
  return element("h3",
                 fmt::format("{} {}{}", counted(sample.count, "row"), kind,
                             sample.count > rows.size() ? fmt::format("; the first {}", rows.size())
                                                        : "")) +
         html_table({wrong.columns.begin(), wrong.columns.end()}, rows);
}

Html rows_section(const properties::PageDetails& page_details) {
  if (!page_details.rows_were_compared) return {};
  Html html;
  for (const properties::WrongRows& wrong : page_details.wrong_rows) {
    html += element("p", "In " + element("b", wrong.table) + ", " + wrong.when +
                             (wrong.unreadable.empty() ? ":" : ", " + wrong.unreadable + "."));
    html += rows_sample("missing", wrong, wrong.missing) + rows_sample("extra", wrong, wrong.extra);
  }
  if (page_details.wrong_rows.empty())
    html = element("p",
                   "None. Each job that succeeded has added the right rows, and no other has added "
                   "any. A wrong file can hold the right rows.");
  return section("Missing and extra rows", html);
}

/// A fault that names no host strikes the one that reaches its point, which only the run can tell.
faults::Plan plan_with_hosts(const faults::Run& run) {
  faults::Plan plan = run.plan();
  const sim::History& history = run.outcome.history;
  for (const sim::Record& record : history.records) {
    if (const auto* struck = record.fact<faults::FaultStruck>())
      plan.at(struck->index).host = history.hosts.at(raw(record.host));
  }
  return plan;
}

Html faults_section(const faults::Plan& plan) {
  Html items;
  for (const faults::Fault& fault : plan)
    items +=
        element("li", element("b", info(fault.kind).name) + (fault.host.empty() ? "" : " on ") +
                          fault.host + ": " + describe(fault));
  return section("Fault plan", plan.empty() ? element("p", "No fault.") : element("ol", items));
}

std::string legend_for(const properties::PageDetails& page_details) {
  const char* actors =
      !page_details.read_tables.empty() && page_details.query_plans.empty()
          ? "A list such as append-1 [5, 6] names an operation, and the keys of the rows that it "
            "wrote. In a fault's path, {1} stands for a random name."
          : "A job is split into units, and workers run attempts of them: 3.1 is the second "
            "attempt "
            "of unit 3. A lifespan is a unit for one bucket, and a section a part of the query. "
            "The "
            "coordinator accepts one attempt of each unit, and commits the job; the policy says "
            "whose rules it follows. To put A at B is to rename or copy it. A zombie is an attempt "
            "that runs on after it was given up, and ⚠ marks what it does, or what an attempt does "
            "to another's file. The janitor removes what a job has left behind.";
  return fmt::format(
      "✗ marks where the violation shows. {} A request that was already sent lands even if its "
      "host "
      "is paused. A fault may do no more than shift the timing, and all stop once the work has "
      "ended.",
      actors);
}

Html story_table(const Story& story) {
  Html rows;
  std::size_t step = 0;
  for (const StoryLine& line : story) {
    const std::string number = std::to_string(++step);
    const bool is_misdeed = line.text.starts_with("zombie ") ||
                            line.text.find(", over another attempt's file") != std::string::npos;
    const char* mark = is_misdeed ? "⚠ " : "";
    const char* kind = line.text.starts_with("FAULT") ? "fault" : "";
    rows +=
        element("tr",
                element("td", element("button", number, {{"aria-label", "Show step " + number}})) +
                    element("td", clock_text(line.time), {{"class", "number"}}) +
                    element("td", line.host, {{"class", "host"}}) +
                    element("td", (line.is_breach ? "✗ " : mark) + line.text),
                {{"class", line.is_breach ? "breach" : kind}}) +
        "\n";
  }
  return element("table", element("tbody", rows), {{"class", "story"}});
}

}  // namespace

RunPage render_run(const faults::Run& run, const properties::Violation* violation) {
  const Story story = tell_story(run, violation);
  const properties::PageDetails& page_details = run.outcome.page_details;
  Html html;
  if (!story.empty()) html += section("Story", story_table(story) + hint(legend_for(page_details)));
  if (run.outcome.history.event_count > 0)
    html += Html::trusted(fmt::format(
        "{}<script id=\"run\" type=\"application/json\">{}</script>\n<script>\n{}</script>\n",
        kDiagramMarkup, diagram_data(run, violation, story), kDiagramScript));
  html += rows_section(page_details) + faults_section(plan_with_hosts(run));
  if (!page_details.query_plans.empty())
    html += section("Query plan", element("pre", page_details.query_plans, {{"tabindex", "0"}}));
  return {violation == nullptr ? "No violation" : violation->property + " broke",
          verdict_on(run, violation).markup(), html.markup()};
}

RunPage render_run_error(const std::string& kind, const std::string& message,
                         const std::optional<faults::Plan>& plan) {
  const Html verdict =
      verdict_heading(kind, message) +
      element("p", "The run broke before it could be judged, and left no history.");
  return {kind, verdict.markup(), plan ? faults_section(*plan).markup() : ""};
}

std::string failure_page(const RunPage& page_body, const ReplayAdvice& advice,
                         const std::filesystem::path& path) {
  Html remarks;
  for (const std::string& remark : advice.remarks) remarks += remark + ' ';
  const Html replay =
      element("p",
              "In this page's folder, this command replays the run from " +
                  link_to(advice.file, path, std::filesystem::path(advice.file).filename().string(),
                          {{"id", "case"}}) +
                  ":") +
      element("pre", advice.command, {{"id", "replay"}}) +
      element("p", "Build " + advice.build, {{"class", "hint"}});
  return html_document(page_body.title + " · Revenant",
                       Html::trusted(page_body.verdict) +
                           element("p", remarks, {{"class", "hint"}}) +
                           Html::trusted(page_body.markup) + section("Replay", replay));
}

}  // namespace revenant::reports
