#include "scenarios/conformance/exchange_text.h"

#include <fmt/format.h>

#include "reports/text/terminal_text.h"

namespace revenant::scenarios::conformance {
namespace {

std::string in_quotes(const std::string& key) { return '"' + key + '"'; }

template <class Item, class Spell>
std::string bracketed(const std::vector<Item>& items, const Spell& spell) {
  constexpr std::size_t kMostShown = 20;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(items.size(), kMostShown); ++i)
    words.push_back(spell(items[i]));
  if (items.size() > kMostShown) words.push_back(fmt::format("{} more", items.size() - kMostShown));
  return fmt::format("[{}]", fmt::join(words, ", "));
}

std::string upload_text(const s3::UploadName& name) {
  return fmt::format("{} #{}", in_quotes(name.key), sim::raw(name.upload));
}

std::string if_match_text(const std::optional<s3::ETag>& etag) {
  return etag ? ", if it matches " + etag->text : "";
}

/// What a request has beside its key, upload and condition.
struct RequestDetails {
  std::string operator()(const auto& /*request*/) const { return ""; }
  std::string operator()(const s3::PutObject& put) const {
    return ", " + reports::counted(put.body.size(), "byte");
  }
  std::string operator()(const s3::GetObject& get) const {
    return (get.range ? fmt::format(", {} from {}", get.range->length, get.range->offset) : "") +
           if_match_text(get.if_match);
  }
  std::string operator()(const s3::DeleteObjects& batch) const {
    return ' ' + bracketed(batch.keys, [&](const std::string& key) {
             const auto wanted = batch.if_match.find(key);
             return in_quotes(key) +
                    (wanted == batch.if_match.end() ? "" : " if " + wanted->second.text);
           });
  }
  std::string operator()(const s3::CopyObject& copy) const {
    return " from " + in_quotes(copy.source);
  }
  std::string operator()(const s3::ListObjects& list) const {
    return ' ' + in_quotes(list.prefix) + (list.delimited ? ", delimited" : "") +
           (list.after.empty() ? "" : ", after " + in_quotes(list.after));
  }
  std::string operator()(const s3::UploadPart& part) const {
    return fmt::format(", part {}, {}", part.number, reports::counted(part.body.size(), "byte"));
  }
  std::string operator()(const s3::CompleteUpload& completion) const {
    return ", parts " + bracketed(completion.parts, [](const s3::Part& part) {
             return fmt::format("{} {:.8}", part.number, part.etag.text);
           });
  }
  std::string operator()(const s3::ListUploads& list) const { return ' ' + in_quotes(list.prefix); }
};

std::string request_text(const AnyRequest& request) {
  std::string text(operation_of(request).name);
  std::visit(
      [&](const auto& each) {
        if constexpr (requires { each.upload; }) {
          text += ' ' + upload_text({each.key, each.upload});
        } else if constexpr (requires { each.key; }) {
          text += ' ' + in_quotes(each.key);
        }
      },
      request);
  const s3::Condition condition = condition_of(request);
  return text + std::visit(RequestDetails{}, request) + (condition.if_absent ? ", if absent" : "") +
         if_match_text(condition.if_match);
}

std::string answer_text(const Answer& answer) {
  if (answer.error)
    return answer.refusal.empty() ? std::string(describe(*answer.error)) : answer.refusal;
  std::string text = "ok";
  if (!answer.etag.text.empty()) text += ", ETag " + answer.etag.text;
  if (answer.size) text += fmt::format(", size {}", *answer.size);
  if (!answer.body.empty())
    text += fmt::format(", {} that hash to {:016x}", reports::counted(answer.body.size(), "byte"),
                        answer.body.hash());
  if (answer.upload != s3::UploadId{}) text += fmt::format(", #{}", sim::raw(answer.upload));
  if (!answer.undeleted.empty()) {
    text += ", but for " + bracketed(answer.undeleted, [](const s3::Undeleted& kept) {
              return fmt::format("{} {}", in_quotes(kept.key), describe(kept.why));
            });
  }
  if (!answer.entries.empty()) {
    text += ", " + bracketed(answer.entries, [](const sim::DirectoryEntry& entry) {
              return in_quotes(entry.path) +
                     (entry.is_directory ? " prefix" : fmt::format(" {}", entry.size));
            });
  }
  if (!answer.uploads.empty()) text += ", " + bracketed(answer.uploads, upload_text);
  if (answer.pages > 0) text += ", " + reports::counted(answer.pages, "page");
  if (answer.overfull) text += ", more in a page than was asked for";
  if (answer.strayed) text += ", and keys outside the prefix";
  return text;
}

}  // namespace

ToldExchange tell(const Exchange& exchange, const Endpoint& endpoint) {
  const auto& [request, model, server] = exchange;
  return {request_text(request), answer_text(model),
          server.agrees_with(model) ? "" : endpoint.redact(answer_text(server))};
}

}  // namespace revenant::scenarios::conformance
