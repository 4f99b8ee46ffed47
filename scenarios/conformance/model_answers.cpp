#include "scenarios/conformance/model_answers.h"

namespace revenant::scenarios::conformance {
namespace {

void take(const s3::ETag& etag, Answer& answer) { answer.etag = etag; }
void take(sim::Done /*reply*/, Answer& /*answer*/) {}
void take(s3::UploadId upload, Answer& answer) { answer.upload = upload; }
void take(const std::vector<s3::Undeleted>& failed, Answer& answer) { answer.undeleted = failed; }

void take(const s3::ObjectInfo& info, Answer& answer) {
  answer.etag = info.etag;
  answer.size = info.size;
}

void take(const s3::ObjectChunk& chunk, Answer& answer) {
  take(chunk.info(), answer);
  answer.body = chunk.body;
}

template <class Request>
void take_reply(const typename Request::Reply& reply, Answer& answer) {
  if constexpr (std::is_same_v<Request, s3::CopyObject>) {
    take(reply.etag, answer);  // A server does not tell a copy's size.
  } else if constexpr (requires { take(reply, answer); }) {
    take(reply, answer);
  }
}

template <class Request>
Answer model_answer(s3::Store& store, const Request& request) {
  sim::Effect effect;
  const auto reply = store.apply(request, effect);
  if (!reply) return {reply.error()};
  Answer answer;
  take_reply<Request>(*reply, answer);
  return answer;
}

Answer model_answer(s3::Store& store, s3::ListObjects request) {
  sim::Effect effect;
  Answer answer;
  do {
    const sim::Listing page = store.apply(request, effect).value();
    answer.entries.insert(answer.entries.end(), page.entries.begin(), page.entries.end());
    ++answer.pages;
    request.after = page.next;
  } while (!request.after.empty());
  return answer;
}

Answer model_answer(s3::Store& store, s3::ListUploads request) {
  sim::Effect effect;
  for (Answer answer;; request.after = answer.uploads.back()) {
    const s3::UploadListing page = store.apply(request, effect).value();
    answer.uploads.insert(answer.uploads.end(), page.uploads.begin(), page.uploads.end());
    ++answer.pages;
    if (!page.truncated) return answer;
  }
}

template <class Request>
std::optional<Exchange> exchange_if(const sim::Call& call) {
  if (call.point.operation->hash != Request::kOperation.hash) return std::nullopt;
  const auto& typed = static_cast<const sim::TypedCall<Request>&>(call);
  Exchange exchange{typed.request, {call.error}};
  if (!call.error) take_reply<Request>(typed.reply, exchange.model);
  return exchange;
}

template <class... Requests>
std::optional<Exchange> exchange_among(const sim::Call& call,
                                       std::type_identity<std::variant<Requests...>> /*kinds*/) {
  std::optional<Exchange> found;
  std::ignore = ((found = exchange_if<Requests>(call)) || ...);
  return found;
}

}  // namespace

std::optional<Exchange> exchange_in(const sim::Call& call) {
  return exchange_among(call, std::type_identity<AnyRequest>{});
}

Answer ask_model(s3::Store& store, const AnyRequest& request) {
  return std::visit([&](const auto& each) { return model_answer(store, each); }, request);
}

}  // namespace revenant::scenarios::conformance
