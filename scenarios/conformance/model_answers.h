#pragma once

#include "scenarios/conformance/client/exchange.h"
#include "sim/cluster/call.h"
#include "sim/storage/s3/store.h"

namespace revenant::scenarios::conformance {

/// What a call of a run asked and was told, if it was a call to S3. Of a listing it keeps only
/// that it succeeded.
[[nodiscard]] std::optional<Exchange> exchange_in(const sim::Call& call);

/// Applies `request` to the simulated bucket.
[[nodiscard]] Answer ask_model(s3::Store& store, const AnyRequest& request);

}  // namespace revenant::scenarios::conformance
