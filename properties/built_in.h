#pragma once

#include "properties/core/property.h"

namespace revenant::properties {

/// The properties of the query engine, in the order of docs/properties.md.
[[nodiscard]] Properties built_in_properties();

/// A property that a protocol's own code checks, and reports through `RunView::reported`.
[[nodiscard]] Property self_checked(std::string name);

/// One of `own`, or a built-in one, or else one that has only its name.
[[nodiscard]] Property property_named(const std::string& name, const Properties& own = {});

}  // namespace revenant::properties
