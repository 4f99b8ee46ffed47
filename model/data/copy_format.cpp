#include "model/data/copy_format.h"

#include <algorithm>
#include <array>

#include <boost/endian/conversion.hpp>

namespace revenant::model {
namespace {

constexpr std::string_view kCutShort = "the file is cut short";
constexpr std::size_t kSignatureSize = 11;

template <class Integer>
void append_big_endian(Integer number, std::string& file) {
  const auto bytes =
      std::bit_cast<std::array<char, sizeof(Integer)>>(boost::endian::native_to_big(number));
  file.append(bytes.data(), bytes.size());
}

template <class Integer>
Integer load_big_endian(const char* bytes) {
  return boost::endian::endian_load<Integer, sizeof(Integer), boost::endian::order::big>(
      reinterpret_cast<const unsigned char*>(bytes));
}

template <class Integer>
void append_field(Integer number, std::string& file) {
  append_big_endian(std::int32_t{sizeof(Integer)}, file);
  append_big_endian(number, file);
}

bool read_field(std::string_view bytes, Column& column) {
  const Type type = column.type();
  if (type == Type::text) {
    column.add_text(bytes);
  } else if (type == Type::boolean && bytes.size() == 1) {
    column.add_integer(bytes[0] != 0 ? 1 : 0);
  } else if (type == Type::date && bytes.size() == 4) {
    column.add_integer(load_big_endian<std::int32_t>(bytes.data()));
  } else if (type != Type::boolean && type != Type::date && bytes.size() == 8) {
    column.add_integer(load_big_endian<std::int64_t>(bytes.data()));  // A double keeps its bits.
  } else {
    return false;
  }
  return true;
}

}  // namespace

void append_copy_row(const Page& page, std::size_t row, std::string& file) {
  append_big_endian(static_cast<std::int16_t>(page.columns.size()), file);
  for (const Column& column : page.columns) {
    if (column.is_null(row)) {
      append_big_endian(std::int32_t{-1}, file);
    } else if (column.type() == Type::text) {
      append_big_endian(static_cast<std::int32_t>(column.text(row).size()), file);
      file += column.text(row);
    } else if (column.type() == Type::boolean) {
      append_field(static_cast<std::int8_t>(column.integer(row)), file);
    } else if (column.type() == Type::date) {
      append_field(static_cast<std::int32_t>(column.integer(row)), file);
    } else {
      append_field(column.integer(row), file);
    }
  }
}

std::string encode_copy_file(const Page& page) {
  std::string file(kCopyHeader);
  for (std::size_t row = 0; row < page.rows; ++row) append_copy_row(page, row, file);
  return file.append(kCopyTrailer);
}

CopyReader::CopyReader(std::string_view file, const Schema& schema,
                       std::span<const std::size_t> wanted)
    : rest_(file), schema_(schema), wanted_(wanted), output_of_(schema.size(), std::string::npos) {
  for (std::size_t i = 0; i < wanted.size(); ++i) output_of_.at(wanted[i]) = i;
}

void CopyReader::restrict_to(std::size_t offset, std::size_t length) {
  rest_at_first_ = rest_.size() - std::min(offset, rest_.size());
  rest_at_end_ = rest_at_first_ - std::min(length, rest_at_first_);
}

tl::expected<Page, std::string_view> CopyReader::next_page(std::size_t most_rows) {
  Page page;
  page.columns.reserve(wanted_.size());
  const std::size_t likely_rows = std::min(most_rows, rest_.size() / (2 + 8 * schema_.size()));
  for (const std::size_t column : wanted_)
    page.columns.emplace_back(schema_[column].type).reserve(likely_rows);
  std::string_view error = std::exchange(started_, true) ? "" : skip_header();
  while (error.empty() && !at_end_ && page.rows < most_rows) {
    at_end_ = rest_at_end_ > 0 && rest_.size() <= rest_at_end_;
    if (!at_end_) error = read_row(rest_.size() > rest_at_first_ ? nullptr : &page);
  }
  if (!error.empty()) return tl::unexpected(error);
  return page;
}

std::string_view CopyReader::skip_header() {
  if (rest_.size() < kCopyHeader.size()) return kCutShort;
  if (!rest_.starts_with(kCopyHeader.substr(0, kSignatureSize)))
    return "it is not a binary COPY file";
  if (load_big_endian<std::uint16_t>(&rest_[kSignatureSize]) != 0)
    return "its header has unknown flags";
  const std::size_t size =
      kCopyHeader.size() + load_big_endian<std::uint32_t>(&rest_[kSignatureSize + 4]);
  if (rest_.size() < size) return kCutShort;
  rest_.remove_prefix(size);
  return {};
}

std::string_view CopyReader::read_row(Page* page) {
  std::string_view rest = rest_;
  if (rest.size() < 2) return kCutShort;
  if (rest.starts_with(kCopyTrailer)) {
    at_end_ = true;
    return rest.size() == kCopyTrailer.size() ? "" : "it has data after its trailer";
  }
  if (load_big_endian<std::uint16_t>(rest.data()) != output_of_.size())
    return "a row has the wrong number of fields";
  rest.remove_prefix(2);
  for (const std::size_t output : output_of_) {
    if (rest.size() < 4) return kCutShort;
    const auto length = load_big_endian<std::uint32_t>(rest.data());
    rest.remove_prefix(4);
    const bool is_wanted = page != nullptr && output != std::string::npos;
    if (length == UINT32_MAX) {
      if (is_wanted) page->columns[output].add_null();
      continue;
    }
    if (length > rest.size()) return kCutShort;
    if (is_wanted && !read_field({rest.data(), length}, page->columns[output]))
      return "a field has the wrong length for its type";
    rest.remove_prefix(length);
  }
  rest_ = rest;
  if (page != nullptr) ++page->rows;
  return {};
}

tl::expected<Page, std::string_view> decode_copy_file(std::string_view file, const Schema& schema) {
  const Channels every_column = first_channels(schema.size());
  return CopyReader(file, schema, every_column).next_page(SIZE_MAX);
}

}  // namespace revenant::model
