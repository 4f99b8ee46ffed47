#pragma once

#include "scenarios/frontends/http/http_messages.h"

namespace revenant::scenarios {

/// Takes the body out of its aws-chunked framing, if it has that, and adds the trailers to the
/// headers. Throws `S3Refusal` if the framing is broken.
void unframe_body(ReceivedRequest& request);

/// Throws `S3Refusal` if a digest or checksum in the headers is not the body's.
void verify_body(const ReceivedRequest& request);

/// The checksums that the request states, for the response to repeat.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> stated_checksums(
    const ReceivedRequest& request);

}  // namespace revenant::scenarios
