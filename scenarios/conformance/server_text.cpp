#include <algorithm>

#include <fmt/format.h>

#include "reports/text/terminal_text.h"
#include "scenarios/conformance/server_reports.h"

namespace revenant::scenarios::conformance {
namespace {

/// A server's text may not begin lines of its own.
std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::string session_text(const ServerSession& session) {
  return session.leftovers.empty()
             ? fmt::format("  worked under {} in the bucket \"{}\", and removed it\n",
                           session.prefix, session.bucket)
             : fmt::format("✗ {}\n", session.leftovers);
}

std::string exchange_text(const ToldExchange& told) {
  if (told.server.empty()) return fmt::format("    {}: {}\n", told.request, told.model);
  return fmt::format("    {}\n      model:  {}\n      server: {}\n", told.request, told.model,
                     on_one_line(told.server));
}

std::string conformance_verdict(const Conformance& result) {
  const std::string& url = result.session.url;
  if (result.difference_count > 0)
    return fmt::format("✗ {} between the simulated S3 and {} that no known departure explains",
                       reports::counted(result.difference_count, "difference"), url);
  if (result.session.interrupted) return "! interrupted; no unexplained difference so far";
  return result.departures.empty()
             ? fmt::format("✓ {} answers as the simulated S3 does", url)
             : fmt::format("✓ {} differs from the simulated S3 only by known departures", url);
}

std::string table_listing(const ServerReplay& result, const std::string& table) {
  constexpr std::size_t kMostLines = 40;
  std::string text;
  std::size_t count = 0;
  for (const auto& [key, size] : result.listing) {
    if (key.starts_with(table + '/') && ++count <= kMostLines)
      text += fmt::format("  {:>10}  {}\n", reports::with_commas(size), on_one_line(key));
  }
  if (count > kMostLines) text += fmt::format("  {:>10}  and {} more\n", "", count - kMostLines);
  return fmt::format("\n  {}/ on the server: {}\n{}", table, reports::counted(count, "object"),
                     text);
}

}  // namespace

std::string conformance_text(const Conformance& result, sim::Seed seed) {
  std::string text = fmt::format("{}\n  seed {}, {} in {}\n\n", conformance_verdict(result),
                                 raw(seed), reports::counted(result.operations, "operation"),
                                 reports::counted(result.sequences, "sequence"));
  for (const auto& [operation, outcomes] : result.outcomes) {
    std::vector<std::string> counts;
    for (const auto& [outcome, times] : outcomes)
      counts.push_back(fmt::format("{} {}", outcome, reports::with_commas(times)));
    text += reports::labelled_list(fmt::format("{:<19}", operation), counts);
  }
  if (!result.departures.empty()) text += "\n  departures from AWS\n";
  for (const auto& [name, departed] : result.departures)
    text += fmt::format("  {:>7}  {:<32} known of {}: {}\n", reports::with_commas(departed.times),
                        name, departed.servers, departed.what);
  for (const auto& [sequence, page_size, exchanges] : result.differences) {
    text += fmt::format("\n✗ sequence {}, with pages of {}, differs in its last operation\n",
                        sequence, page_size);
    for (const ToldExchange& told : exchanges) text += exchange_text(told);
  }
  if (const auto untold = result.difference_count - result.differences.size(); untold > 0)
    text += fmt::format("\n✗ and {} more\n", reports::with_commas(untold));
  return reports::printable(text + '\n' + session_text(result.session));
}

std::string server_replay_text(const ServerReplay& result, const std::vector<std::string>& tables) {
  const ServerSession& session = result.session;
  if (session.interrupted)
    return reports::printable("\n! interrupted before the comparison\n" + session_text(session));
  std::string text = fmt::format("\n{} {} ends {} the simulated S3: {}, {}\n  after {}",
                                 result.ends_the_same() ? "✓" : "✗", session.url,
                                 result.ends_the_same() ? "the same as" : "differently from",
                                 reports::counted(result.listing.size(), "object"),
                                 reports::counted(result.pending_uploads, "pending upload"),
                                 reports::counted(result.calls, "call"));
  if (result.calls_left_out > 0)
    text += fmt::format(", and without {} that had no effect", result.calls_left_out);
  if (result.padded_parts > 0) {
    text += fmt::format("; {} padded by 5 MiB, which sizes leave out",
                        reports::counted(result.padded_parts, "part"));
  }
  text += '\n';
  for (const std::string& difference : result.differences)
    text += fmt::format("  ✗ {}\n", on_one_line(difference));
  for (const auto& [first, departure, times] : result.other_answers)
    text +=
        fmt::format("  ! {} got another answer ({}), such as\n{}", reports::counted(times, "call"),
                    departure.empty() ? "no known departure" : departure, exchange_text(first));
  for (const std::string& table : tables) text += table_listing(result, table);
  return reports::printable(text + '\n' + session_text(session));
}

}  // namespace revenant::scenarios::conformance
