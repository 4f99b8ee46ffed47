#pragma once

#include "properties/core/property.h"

namespace revenant::properties {

/// The properties of the query engine, in the order of docs/properties.md.
[[nodiscard]] Properties built_in_properties();

/// A property that a protocol's own code checks, and reports through `RunView::reported`.
[[nodiscard]] Property self_checked(std::string name);

/// Why runs that did not test `property` could not have broken it. Some names mean another
/// property in a run that `reads_states` through a program.
[[nodiscard]] std::string why_untested(const std::string& property, bool reads_states = false);

}  // namespace revenant::properties
