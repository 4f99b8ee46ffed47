// A property of one's own: readers never see a file of the job go away again.

#include "own_code.h"

namespace own {
namespace {

class NoShortLivedFiles final : public revenant::Judge {
 public:
  void on_change(const revenant::FileChange& change, revenant::Findings& findings) override {
    if (!change.is_visible) return;
    findings.hit("readers saw a change");
    if (change.is_removal)
      findings.convict(std::string(change.path) + " was visible, and was removed");
  }
};

}  // namespace

revenant::Property short_lived_property() {
  return revenant::property<NoShortLivedFiles>("no-short-lived-files", {"readers saw a change"});
}

}  // namespace own
