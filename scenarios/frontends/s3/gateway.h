#pragma once

#include "scenarios/frontends/http/http_messages.h"
#include "sim/cluster/process.h"

namespace revenant::scenarios {

/// The key that a request is about; for a listing its prefix.
[[nodiscard]] std::string subject_of(const ReceivedRequest& request);

/// A refusal, unless the request is signed or presigned with `access_key`. The signature itself is
/// not checked.
[[nodiscard]] std::optional<ServedResponse> refuse_stranger(const ReceivedRequest& request,
                                                            const std::string& access_key);

/// Answers a request in S3's protocol, with at most one call to `store`. Blocks for that call. If
/// it times out, the response is to close the connection.
[[nodiscard]] ServedResponse serve_s3(sim::Process& process, sim::HostId store,
                                      ReceivedRequest request);

}  // namespace revenant::scenarios
