#pragma once

#include <string>
#include <string_view>

/// Each keeps a user's text as text in one format. terminal_text.h has the terminal's and the
/// shell's.
namespace revenant::reports {

/// As `printable`, and with U+FFFD for what is no character: fit for an XML library.
[[nodiscard]] std::string well_formed(std::string_view text);

/// For between tags, and for a quoted attribute.
[[nodiscard]] std::string as_html(std::string_view text);

/// A relative path as a link, which cannot pass for a scheme, a query or a fragment.
[[nodiscard]] std::string as_link(std::string_view path);

/// On one line, also for a cell of a table.
[[nodiscard]] std::string as_markdown(std::string_view text);

/// A fenced block that `text` cannot close.
[[nodiscard]] std::string as_markdown_block(std::string_view text);

}  // namespace revenant::reports
