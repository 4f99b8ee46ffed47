#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "model/data/page.h"

/// PostgreSQL's binary COPY format: a header, rows and a trailer.
namespace revenant::model {

inline constexpr std::string_view kCopyHeader{"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", 19};
inline constexpr std::string_view kCopyTrailer{"\xff\xff"};

void append_copy_row(const Page& page, std::size_t row, std::string& file);

[[nodiscard]] std::string encode_copy_file(const Page& page);

/// Decodes a file page by page. Unlike PostgreSQL it requires the trailer, so that a file cut at a
/// row boundary is an error and not a shorter table.
class CopyReader {
 public:
  /// Yields the columns of `schema` at the positions `wanted`, in that order, each at most once.
  /// `file` and `schema` must outlive the reader.
  CopyReader(std::string_view file, const Schema& schema, std::span<const std::size_t> wanted);

  /// Yields only the rows that begin in the `length` bytes from `offset`. The format has no sync
  /// marks, so those before are stepped over. Call it before the first page.
  void restrict_to(std::size_t offset, std::size_t length);

  [[nodiscard]] bool at_end() const { return at_end_; }

  /// The next rows, at most `most_rows` and perhaps none, or what is wrong with the file.
  [[nodiscard]] tl::expected<Page, std::string_view> next_page(std::size_t most_rows);

 private:
  [[nodiscard]] std::string_view skip_header();
  /// Steps over the row if `page` is null.
  [[nodiscard]] std::string_view read_row(Page* page);

  std::string_view rest_;
  const Schema& schema_;
  std::span<const std::size_t> wanted_;
  std::vector<std::size_t> output_of_;    ///< For each column of the file; `npos` to skip it.
  std::size_t rest_at_first_ = SIZE_MAX;  ///< The size of `rest_` where the range begins.
  std::size_t rest_at_end_ = 0;
  bool started_ = false;
  bool at_end_ = false;
};

[[nodiscard]] tl::expected<Page, std::string_view> decode_copy_file(std::string_view file,
                                                                    const Schema& schema);

}  // namespace revenant::model
