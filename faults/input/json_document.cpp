#include "faults/input/json_document.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"

namespace revenant::faults {
namespace {

constexpr std::size_t kDeepestNesting = 64;

/// The position just after the string or comment that starts at `at`, or `at` if none does.
std::size_t skip_literal(std::string_view text, std::size_t at) {
  const auto after = [&](std::string_view end) {
    return std::min(text.find(end, at + 2), text.size() - end.size()) + end.size();
  };
  if (text.substr(at, 2) == "//") return after("\n");
  if (text.substr(at, 2) == "/*") return after("*/");
  if (text[at] != '"') return at;
  for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2U : 1U;
  return at + 1;
}

void blank_trailing_commas(std::string& text) {
  std::size_t comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); at = std::max(at + 1, skip_literal(text, at))) {
    const char letter = text[at];
    if (letter == '/' || std::string_view(" \t\r\n").find(letter) != std::string_view::npos)
      continue;
    if ((letter == '}' || letter == ']') && comma != std::string::npos) text[comma] = ' ';
    comma = letter == ',' ? at : std::string::npos;
  }
}

/// Follows the parser, and notes the line of every value.
class PlaceTracker {
 public:
  PlaceTracker(const std::string& file, std::string_view text, std::istream& input,
               std::map<std::string, std::string>& places, std::size_t most_values)
      : file_(file), text_(text), input_(input), places_(places), most_values_(most_values) {}

  void on(Json::parse_event_t event, const Json& parsed) {
    using Event = Json::parse_event_t;
    if (event == Event::object_end || event == Event::array_end) return open_.pop_back();
    if (event == Event::key)
      return enter(member_path(open_.back().path, parsed.get<std::string>()));
    if (!open_.empty() && open_.back().is_array)
      enter(item_path(open_.back().path, open_.back().items++));
    if (event == Event::value) return;
    if (open_.size() == kDeepestNesting)
      refuse(fmt::format("nested more than {} deep", kDeepestNesting));
    open_.push_back({path_, event == Event::array_start});
  }

 private:
  struct Container {
    std::string path;
    bool is_array = false;
    std::size_t items = 0;
  };

  void enter(std::string path) {
    path_ = std::move(path);
    if (places_.size() == most_values_) refuse(fmt::format("more than {} values", most_values_));
    if (!places_.emplace(path_, place()).second) refuse(path_ + ": this key is given twice");
  }

  std::string place() {
    const auto read =
        static_cast<std::size_t>(input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1U : 0U;
    return fmt::format("{}:{}", file_, line_);
  }

  [[noreturn]] void refuse(const std::string& cause) { throw BadInput(place() + ": " + cause); }

  const std::string& file_;
  std::string_view text_;
  std::istream& input_;
  std::map<std::string, std::string>& places_;
  std::size_t most_values_;
  std::vector<Container> open_;
  std::string path_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

void write_compactly(const Json& json, const std::string& margin, std::string& text) {
  const auto flat = [](const Json& value) { return to_line(value); };
  const auto is_plain = [](const Json& item) { return !item.is_structured(); };
  if (is_plain(json) || json.empty() || (json.is_array() && std::ranges::all_of(json, is_plain))) {
    text += flat(json);
    return;
  }
  text += json.is_array() ? '[' : '{';
  for (auto item = json.begin(); item != json.end(); ++item) {
    text.append(item == json.begin() ? "\n  " : ",\n  ").append(margin);
    if (json.is_object()) text += flat(item.key()) + ": ";
    write_compactly(*item, margin + "  ", text);
  }
  text += '\n' + margin + (json.is_array() ? ']' : '}');
}

}  // namespace

JsonDocument::JsonDocument(std::string file, std::string text, std::size_t most_values)
    : file_(std::move(file)) {
  if (text.find('\0') != std::string::npos)
    throw BadInput(file_ + ": not a text file: it has a NUL byte");
  blank_trailing_commas(text);
  std::istringstream input(text);
  PlaceTracker tracker(file_, text, input, places_, most_values);
  const auto follow = [&](int /*depth*/, Json::parse_event_t event, Json& parsed) {
    tracker.on(event, parsed);
    return true;
  };
  try {
    root_ = std::make_unique<Json>(Json::parse(input, follow, true, true));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw BadInput("{}: malformed JSON: {}", file_, message.substr(message.find(' ') + 1, 300));
  }
}

JsonDocument::~JsonDocument() = default;

void JsonDocument::attribute(const std::string& path, std::string origin) {
  std::erase_if(places_, [&](const auto& entry) {
    return entry.first.starts_with(path + '.') || entry.first.starts_with(path + '[');
  });
  places_[path] = std::move(origin);
}

std::string JsonDocument::place_of(std::string path) const {
  while (!path.empty()) {
    if (const auto found = places_.find(path); found != places_.end()) return found->second;
    const auto cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  return file_;
}

std::string to_compact_text(const Json& json) {
  std::string text;
  write_compactly(json, "", text);
  return text + '\n';
}

std::string to_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace revenant::faults
