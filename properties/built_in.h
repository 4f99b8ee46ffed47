#pragma once

#include "properties/core/property.h"

namespace revenant::properties {

/// The properties of the query engine, in the order of docs/properties.md.
[[nodiscard]] Properties built_in_properties();

/// The property of a table that only a program can read.
[[nodiscard]] Property commits_once();

/// A property that a protocol's own code checks, and reports through `RunView::reported`.
[[nodiscard]] Property self_checked(std::string name);

/// Why runs that did not test `property` could not have broken it.
[[nodiscard]] std::string why_untested(const std::string& property);

}  // namespace revenant::properties
