#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/storage/s3/requests.h"

/// The XML bodies of the S3 protocol.
namespace revenant::scenarios {

/// An element. What is missing reads as empty.
struct XmlElement {
  std::string name{};
  std::string text{};
  std::vector<XmlElement> children{};

  /// The root of `document`, or an element without a name if that is not well-formed.
  [[nodiscard]] static XmlElement parse(std::string_view document);

  /// The text of the first child of that name.
  [[nodiscard]] std::string operator[](std::string_view child) const;

  /// The document whose root it is, as S3 writes one.
  [[nodiscard]] std::string document() const;
};

[[nodiscard]] inline std::string quoted_tag(const sim::s3::ETag& etag) {
  return '"' + etag.text + '"';
}

[[nodiscard]] inline sim::s3::ETag bare_tag(std::string text) {
  std::erase(text, '"');
  return {std::move(text)};
}

/// Each key gets `prefix`.
[[nodiscard]] std::string batch_delete_xml(const sim::s3::DeleteObjects& batch,
                                           const std::string& prefix);
[[nodiscard]] std::string completion_xml(const std::vector<sim::s3::Part>& parts);

/// The value of the Content-MD5 header for `body`.
[[nodiscard]] std::string content_md5(const std::string& body);

}  // namespace revenant::scenarios
