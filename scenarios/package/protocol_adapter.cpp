#include <set>

#include <fmt/core.h>

#include "properties/built_in.h"
#include "scenarios/package/actor_adapter.h"
#include "scenarios/package/adapters.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios::package {
namespace {

constexpr const char* kOwnRole = "host";
constexpr const char* kOwnClient = "client";

/// Any message of a user's.
struct ErasedMessage {
  static constexpr sim::Operation kOperation{"message", sim::Operation::kWrites};
  using Reply = std::any;
  const sim::Operation* operation = nullptr;
  std::any content;
};

/// The client's last call to each host. It does nothing, and lets a fault strike a host that has
/// answered all else.
struct IdleCall {
  static constexpr sim::Operation kOperation{"host.idle", sim::Operation::kWrites};
  using Reply = std::monostate;
};

/// What all runs of a protocol share.
class OwnProtocol {
 public:
  explicit OwnProtocol(const revenant::Protocol& given) : protocol(given), probes(given.probes) {}

  /// Histories point to operations, so each name has one for good.
  const sim::Operation& operation(std::string_view name) {
    const std::string_view kept = *names_.emplace(name).first;
    return operations_.try_emplace(kept, kept, sim::Operation::kWrites).first->second;
  }

  revenant::Protocol protocol;
  OwnProbes probes;

 private:
  std::set<std::string> names_;
  std::map<std::string_view, sim::Operation> operations_;
};

class NodeAdapter final : public ActorAdapter<Node> {
 public:
  NodeAdapter(sim::Host& host, sim::StoreAddress store, OwnProtocol& own)
      : ActorAdapter(host.process(), store, own.probes, SIZE_MAX), host_(host), own_(own) {}

  [[nodiscard]] const std::string& name() const override { return host_.name(); }
  void spawn(std::string_view label, std::function<void()> body) override {
    process().spawn(label, std::move(body));
  }

  bool wait_for(Duration limit, const std::function<bool()>& condition) override {
    return process().wait_for(changed_, bounded(limit), "a condition", condition);
  }
  void notify() override { changed_.notify(); }

 private:
  Result<std::any> call_erased(const std::string& host, std::string_view message, std::any request,
                               Duration timeout) override {
    const sim::Host* callee = host_.world().find_host(host);
    if (callee == nullptr)
      throw std::logic_error(fmt::format("there is no host \"{}\" to call", host));
    return to_public(process().call(callee->id(),
                                    ErasedMessage{&own_.operation(message), std::move(request)},
                                    bounded(timeout)));
  }

  void serve_erased(std::string_view message,
                    std::function<Result<std::any>(const std::any&)> handler) override {
    process().serve<ErasedMessage>(
        [handler = std::move(handler)](const ErasedMessage& request) {
          try {
            return to_internal(handler(request.content));
          } catch (const std::bad_any_cast&) {
            throw std::logic_error(
                fmt::format("two types of message have the name \"{}\"", request.operation->name));
          }
        },
        own_.operation(message));
  }

  sim::Host& host_;
  OwnProtocol& own_;
  sim::Signal changed_;
};

class SimulationAdapter final : public Simulation {
 public:
  SimulationAdapter(faults::Trial& trial, sim::StoreKind store, OwnProtocol& own)
      : trial_(trial), store_(sim::add_store(trial.world(), store)), own_(own) {}

  void add_host(std::string name, std::function<void(Node&)> boot) override {
    if (has_run_ || name == kOwnClient || name == kOwnRole || trial_.world().has_host_or_role(name))
      throw std::logic_error(fmt::format(
          "the host \"{}\" needs a name of its own, and must be added before the run", name));
    const sim::Host& host = add_node({std::move(name), kOwnRole,
                                      [this, index = nodes_.size(), boot = std::move(boot)](
                                          sim::Process& /*process*/) { boot(nodes_[index]); }});
    own_hosts_.push_back(host.id());
  }

  void run(std::function<bool(Node&)> client, std::function<void(Node&)> inspect) override {
    sim::check(!std::exchange(has_run_, true), "a protocol calls Simulation::run once");
    sim::Host& host = add_node({kOwnClient, kOwnClient});
    std::optional<bool> succeeded;
    bool had_fault = false;
    outcome_ = trial_.conduct([&] {
      trial_.play(host, [&](sim::Process& process) {
        succeeded = client(nodes_.back());
        had_fault = trial_.was_attacked();
        for (const sim::HostId own : own_hosts_) {
          const sim::InScope scope(process, trial_.world().host(own).name() + " at rest");
          std::ignore = process.call(own, IdleCall{}, std::chrono::seconds(1));
        }
      });
      trial_.drain();
      if (inspect)
        trial_.epilogue(host, "inspect",
                        [&](sim::Process& /*process*/) { inspect(nodes_.back()); });
    });
    ++(succeeded == true ? outcome_->jobs_succeeded : outcome_->jobs_failed);
    if (succeeded == false && !had_fault && !trial_.is_stuck())
      violations_.push_back(
          {std::string(properties::kLive), "the client failed, although no fault struck"});
  }

  void violate(const std::string& property, std::string message) override {
    const std::vector<std::string>& declared = own_.protocol.properties;
    if (std::ranges::find(declared, property) == declared.end())
      throw std::logic_error(
          fmt::format("the property \"{}\" was broken, and is not declared", property));
    if (std::ranges::count(violations_, property, &properties::Violation::property) > 0) return;
    sim::World& world = trial_.world();
    sim::EventId event{};
    if (world.scheduler().in_fiber()) {
      world.find_host(world.scheduler().current().domain->name)->process().say(message);
      event = sim::EventId{world.recorder().history().event_count};
    }
    violations_.push_back({property, std::move(message), event});
  }

  [[nodiscard]] ProtocolRun conclusion() && {
    sim::check(outcome_.has_value(), "a protocol calls Simulation::run");
    for (properties::Violation& violation : violations_)
      violation.is_silent = outcome_->jobs_succeeded > 0;
    return {std::move(*outcome_), std::move(violations_)};
  }

 private:
  sim::Host& add_node(sim::HostSpec spec) {
    sim::Host& host = trial_.world().add_host(std::move(spec));
    sim::add_local_disk(host);
    nodes_.emplace_back(host, store_, own_);
    return host;
  }

  faults::Trial& trial_;
  sim::StoreAddress store_;
  OwnProtocol& own_;
  std::deque<NodeAdapter> nodes_;
  std::vector<sim::HostId> own_hosts_;
  bool has_run_ = false;
  std::optional<properties::Outcome> outcome_;
  std::vector<properties::Violation> violations_;
};

}  // namespace

scenarios::Protocol adapt(const revenant::Protocol& protocol) {
  const auto own = std::make_shared<OwnProtocol>(protocol);
  properties::Properties checked;
  for (const std::string& name : protocol.properties)
    checked.push_back(properties::self_checked(name));
  return {.name = protocol.name,
          .properties = checked,
          .probes = own->probes.catalog(),
          .fault_surface =
              {.victims = {{kOwnRole, 100, {kOwnRole, kOwnClient, std::string(sim::kStoreRole)}}},
               .longest_timeout = protocol.longest_timeout},
          .perform = [own](faults::Trial& trial, sim::StoreKind store, const auto& /*checked*/) {
            SimulationAdapter simulation(trial, store, *own);
            own->protocol.simulate(simulation);
            return std::move(simulation).conclusion();
          }};
}

}  // namespace revenant::scenarios::package
