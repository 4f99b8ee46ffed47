#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace revenant::reports {

/// A piece of a page. Text gets into one only by being escaped.
class Html {
 public:
  using Attributes = std::vector<std::pair<std::string_view, std::string>>;

  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  /// For markup that this program has written.
  [[nodiscard]] static Html trusted(std::string markup);

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  friend Html operator+(Html left, const Html& right) { return std::move(left += right); }

  [[nodiscard]] const std::string& markup() const { return markup_; }

 private:
  std::string markup_;
};

[[nodiscard]] Html element(std::string_view name, const Html& content,
                           const Html::Attributes& attributes = {});

[[nodiscard]] inline Html section(std::string_view heading, const Html& content) {
  return element("section", element("h2", heading) + content);
}

/// Says what the terms of the table that follows mean.
[[nodiscard]] inline Html hint(const Html& text) { return element("p", text, {{"class", "hint"}}); }

/// A link from the page at `page` to the file `target`; only `text` if `target` is empty.
[[nodiscard]] Html link_to(const std::string& target, const std::filesystem::path& page,
                           const Html& text, Html::Attributes attributes = {});

using HtmlRow = std::vector<Html>;

/// It scrolls sideways if it is too wide.
[[nodiscard]] Html html_table(const HtmlRow& head, const std::vector<HtmlRow>& rows);

/// A whole page that loads nothing else.
[[nodiscard]] std::string html_document(std::string_view title, const Html& body);

/// The files of reports/html/assets, which the build compiles in.
extern const std::string_view kPageStyle;
extern const std::string_view kDiagramMarkup;
extern const std::string_view kDiagramScript;

}  // namespace revenant::reports
