#include "reports/html/markup.h"

#include <fmt/core.h>

#include "reports/text/escaping.h"

namespace revenant::reports {

Html::Html(std::string_view text) : markup_(as_html(text)) {}

Html Html::trusted(std::string markup) {
  Html html;
  html.markup_ = std::move(markup);
  return html;
}

Html element(std::string_view name, const Html& content, const Html::Attributes& attributes) {
  std::string start(name);
  for (const auto& [key, value] : attributes)
    start += fmt::format(" {}=\"{}\"", key, as_html(value));
  return Html::trusted(fmt::format("<{}>{}</{}>", start, content.markup(), name));
}

Html link_to(const std::string& target, const std::filesystem::path& page, const Html& text,
             Html::Attributes attributes) {
  if (target.empty()) return element("span", text, attributes);
  const auto from_page = std::filesystem::absolute(target).lexically_normal().lexically_proximate(
      std::filesystem::absolute(page).lexically_normal().parent_path());
  attributes.emplace_back("href", as_link(from_page.string()));
  return element("a", text, attributes);
}

Html html_table(const HtmlRow& head, const std::vector<HtmlRow>& rows) {
  const auto line = [](const HtmlRow& cells, std::string_view kind) {
    Html joined;
    for (const Html& cell : cells) joined += element(kind, cell);
    return element("tr", joined) + "\n";
  };
  Html body;
  for (const HtmlRow& row : rows) body += line(row, "td");
  return element("div",
                 element("table", element("thead", line(head, "th")) + element("tbody", body)),
                 {{"class", "wide"}});
}

std::string html_document(std::string_view title, const Html& body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Revenant">
<meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
</head>
<body><main>
{}
</main></body>
</html>
)",
                     as_html(title), kPageStyle, body.markup());
}

}  // namespace revenant::reports
