#include "scenarios/frontends/iceberg/catalog.h"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "model/data/percent_encoding.h"
#include "scenarios/frontends/iceberg/table_metadata.h"
#include "sim/cluster/world.h"
#include "sim/storage/core/paths.h"

namespace revenant::scenarios::iceberg {
namespace {

using faults::Json;
using sim::Operation;

constexpr unsigned kCatalogWrite = Operation::kStore | Operation::kWrites;
constexpr Operation kList{"catalog.list", Operation::kStore | Operation::kReadsBody};
constexpr Operation kCreate{"catalog.create", kCatalogWrite};
constexpr Operation kCommit{"catalog.commit", kCatalogWrite | Operation::kConditional};
constexpr Operation kDrop{"catalog.drop", kCatalogWrite};
constexpr const Operation* kLoad = &CatalogRequest::kOperation;

/// In the order of `CatalogRequest::Verb`.
constexpr std::array kOperations{&kList,   &kCreate, kLoad,    &kDrop, &kList,
                                 &kCreate, kLoad,    &kCommit, &kDrop};
constexpr sim::Latency kCatalogLatency{sim::Duration{5000}, sim::Duration{20'000}};

std::string entry_path(const std::string& space) {
  return std::string(kEntryPrefix) + model::percent_encoded(space);
}

std::string usable_name(std::string name) {
  if (name.empty()) throw UpdateRefusal{400, "A name cannot be empty."};
  if (name.find('/') != std::string::npos)
    throw UpdateRefusal{501, "the catalog's names with a slash"};
  return name;
}

Json levels_of(const std::string& path) {
  std::vector<std::string> levels;
  boost::split(levels, model::percent_decoded(path.substr(kEntryPrefix.size())),
               [](char letter) { return letter == '\x1f'; });
  return levels;
}

class CatalogService {
 public:
  CatalogService(sim::Host& host, std::span<const sim::StoredFile> files) : host_(host) {
    for (const sim::StoredFile& file : files) {
      if (file.path.starts_with(kEntryPrefix)) entries_[file.path] = file.content;
    }
  }

  void answer(sim::Call& call) {
    auto& typed = static_cast<sim::TypedCall<CatalogRequest>&>(call);
    call_ = &typed;
    try {
      typed.answer(apply(typed.request));
      typed.reply.is_cut = call.partial;
    } catch (const Json::exception& error) {
      typed.answer(CatalogReply{400, error.what()});
    } catch (const UpdateRefusal& refusal) {
      typed.answer(CatalogReply{refusal.status, refusal.reason});
    }
  }

 private:
  using Answer = sim::Result<CatalogReply>;

  Answer apply(const CatalogRequest& request) {
    using enum CatalogRequest::Verb;
    if (request.verb == commit) return commit_to(request.path, Json::parse(request.body));
    const bool is_of_root = request.path == kEntryPrefix;
    if (!entries_.contains(request.path) && (!is_of_root || request.verb > create_namespace)) {
      // A namespace exists as soon as one below it does.
      if (is_of_root || namespaces_under(request.path).empty())
        return sim::fail(sim::Error::not_found);
      if (request.verb == load_namespace)
        return reply({{"namespace", levels_of(request.path)}, {"properties", Json::object()}});
    }
    switch (request.verb) {
      case list_namespaces: return reply({{"namespaces", namespaces_under(request.path)}});
      case list_tables: return reply({{"identifiers", tables_in(request.path)}});
      case create_namespace: return add_namespace(Json::parse(request.body));
      case create_table: return add_table(request.path, Json::parse(request.body));
      case drop_namespace:
        if (!tables_in(request.path).empty() || !namespaces_under(request.path).empty())
          return sim::fail(sim::Error::not_empty);
        [[fallthrough]];
      case drop_table: return drop(request.path);
      default: return CatalogReply{200, std::string(entries_.at(request.path).view())};
    }
  }

  [[nodiscard]] Json namespaces_under(const std::string& parent) const {
    const std::string prefix = parent == kEntryPrefix ? parent : parent + "%1F";
    std::set<std::string> children;
    for (const auto& entry : entries_) {
      const std::string& path = entry.first;
      if (path.starts_with(prefix) && path.find('/') == std::string::npos)
        children.insert(path.substr(0, path.find("%1F", prefix.size())));
    }
    Json found = Json::array();
    for (const std::string& child : children) found.push_back(levels_of(child));
    return found;
  }

  [[nodiscard]] Json tables_in(const std::string& space) const {
    Json found = Json::array();
    for (const auto& entry : entries_) {
      if (sim::parent_of(entry.first) == space)
        found.push_back({{"namespace", levels_of(space)},
                         {"name", model::percent_decoded(sim::name_of(entry.first))}});
    }
    return found;
  }

  Answer add_namespace(const Json& asked) {
    const std::string path = entry_path(
        usable_name(boost::join(asked.at("namespace").get<std::vector<std::string>>(), "\x1f")));
    if (entries_.contains(path)) return sim::fail(sim::Error::already_exists);
    return keep(path, {{"namespace", asked.at("namespace")},
                       {"properties", asked.value("properties", Json::object())}});
  }

  // An id must not depend on the run, since the requests that create a table are recorded in
  // another.
  Answer add_table(const std::string& space, const Json& asked) {
    const std::string path =
        sim::child_of(space, model::percent_encoded(usable_name(asked.at("name"))));
    if (entries_.contains(path)) return sim::fail(sim::Error::already_exists);
    const std::string uuid =
        fmt::format("{:08x}-0000-4000-8000-{:012x}", ++tables_made_, sim::hash_bytes(path) >> 16U);
    const Json metadata = new_table(
        asked, uuid, "s3://revenant/warehouse/" + path.substr(kEntryPrefix.size()), now());
    if (asked.value("stage-create", false)) return reply({{"metadata", metadata}});
    return keep(path, table_entry({}, metadata));
  }

  Answer commit_to(const std::string& path, const Json& asked) {
    const auto found = entries_.find(path);
    const Json entry = found == entries_.end() ? Json::object() : Json::parse(found->second.view());
    const Json base = entry.value("metadata", Json());
    const Json& requirements = asked.at("requirements");
    const bool creates = std::ranges::any_of(
        requirements, [](const Json& each) { return each.at("type") == "assert-create"; });
    if (base.is_null() && (!creates || !entries_.contains(sim::parent_of(path))))
      return sim::fail(sim::Error::not_found);
    if (!std::ranges::all_of(requirements, [&](const Json& each) { return holds(each, base); }))
      return sim::fail(sim::Error::precondition_failed);
    if (call_->conflicts) return sim::fail(sim::Error::conflict);
    const Json metadata = updated(base, asked.at("updates"), now());
    return metadata == base ? reply(entry) : keep(path, table_entry(entry, metadata));
  }

  Answer keep(const std::string& path, const Json& entry) {
    record({.path = path, .content = entries_[path] = sim::Bytes(faults::to_line(entry))});
    return reply(entry);
  }

  Answer drop(const std::string& path) {
    entries_.erase(path);
    record({sim::StoreChange::Kind::removed, path});
    return CatalogReply{204};
  }

  void record(sim::StoreChange change) {
    change.owner = change.actor = call_->lineage.stamp;
    change.store = host_.id();
    host_.world().recorder().add_change(call_->point.caller, call_->lineage, std::move(change));
  }

  [[nodiscard]] static CatalogReply reply(const Json& body) { return {200, faults::to_line(body)}; }
  [[nodiscard]] std::int64_t now() const {
    return call_->request.calendar->unix_milliseconds(host_.world().scheduler().now());
  }

  sim::Host& host_;
  std::map<std::string, sim::Bytes> entries_;
  std::uint32_t tables_made_ = 0;
  const sim::TypedCall<CatalogRequest>* call_ = nullptr;  ///< That is being answered.
};

}  // namespace

CatalogRequest::CatalogRequest(Verb its_verb, const std::string& space, const std::string& table,
                               std::string json)
    : verb(its_verb),
      operation(kOperations.at(sim::raw(its_verb))),
      path(entry_path(space) + (table.empty() ? "" : '/' + model::percent_encoded(table))),
      body(std::move(json)) {}

sim::HostId add_catalog(sim::World& world, std::span<const sim::StoredFile> files) {
  sim::Host& host = world.add_host({"catalog", std::string(sim::kStoreRole), {}, kCatalogLatency});
  auto& service = host.process().make<CatalogService>(host, files);
  for (const Operation* operation : {&kList, &kCreate, kLoad, &kCommit, &kDrop})
    host.serve(*operation, [&service](sim::Call& call) { service.answer(call); });
  return host.id();
}

}  // namespace revenant::scenarios::iceberg
