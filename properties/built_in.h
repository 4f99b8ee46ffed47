#pragma once

#include "properties/core/property.h"

namespace revenant::properties {

/// The properties of the query engine, in the order of docs/properties.md.
[[nodiscard]] Properties built_in_properties();

/// A property that a protocol's own code checks, and reports through `RunView::reported`.
[[nodiscard]] Property self_checked(std::string name);

/// Why runs that did not test `property` could not have broken it. `own` are the properties of a
/// system for which some names mean something else.
[[nodiscard]] std::string why_untested(const std::string& property, const Properties& own = {});

}  // namespace revenant::properties
