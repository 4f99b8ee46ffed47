#pragma once

#include <ctime>
#include <string>

#include "scenarios/frontends/http/calendar.h"
#include "scenarios/frontends/http/http_messages.h"
#include "scenarios/frontends/s3/s3_xml.h"

namespace revenant::scenarios {

/// One of S3's errors. Whoever handles a request throws it, and it becomes the response.
struct S3Refusal {
  unsigned status = 400;
  std::string code;
  std::string message;

  /// `message` is the name of what the endpoint lacks.
  [[nodiscard]] static S3Refusal unimplemented(std::string what) {
    return {501, "NotImplemented", std::move(what)};
  }
  [[nodiscard]] static S3Refusal invalid(std::string why) {
    return {400, "InvalidArgument", std::move(why)};
  }
  [[nodiscard]] static S3Refusal malformed_xml() {
    return {400, "MalformedXML", "The XML is not well-formed, or lacks an element."};
  }

  /// For `timed_out`, one that closes the connection.
  [[nodiscard]] static S3Refusal of(sim::Error error);

  [[nodiscard]] ServedResponse response() const;
};

[[nodiscard]] ServedResponse xml_response(const XmlElement& root, unsigned status = 200);

/// The answer to a copy of an object or of a part.
[[nodiscard]] ServedResponse copy_response(std::string root, const sim::s3::ObjectInfo& copy,
                                           const Calendar& calendar);

}  // namespace revenant::scenarios
