#pragma once

#include <string>

#include "scenarios/conformance/client/exchange.h"
#include "scenarios/conformance/client/signed_http.h"
#include "scenarios/frontends/s3/s3_xml.h"

namespace revenant::scenarios::conformance {

/// A response, read as S3 means it.
struct ServerReply {
  Answer answer;  ///< Its error, or its ETag.
  XmlElement xml;
  HttpResponse http;
};

/// Sends `request`. If `root` is not empty, a success must be an XML document with that root; an
/// error can also come with status 200. A server error, or throttling, is tried three more times.
///
/// Throws `BadInput` if no request could succeed: for a refused login, a redirect or a missing
/// bucket. Of an error's body only the code is kept, since the rest can echo the access key.
[[nodiscard]] ServerReply ask_server(SignedHttp& http, const HttpRequest& request,
                                     std::string_view root = "");

/// What the `code` of an error means where it has no status of its own.
[[nodiscard]] sim::Error error_of_code(const std::string& code);

}  // namespace revenant::scenarios::conformance
