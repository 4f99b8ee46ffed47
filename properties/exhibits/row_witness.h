#pragma once

#include "properties/core/exhibits.h"
#include "properties/core/panel.h"

namespace revenant::properties {

/// Sits with the judges and convicts nobody. For each job whose readers get wrong rows, it adds to
/// `wrong` how they differ at the end, or else at the first moment that they did. A job owes its
/// whole answer once it has succeeded, and no row once it has aborted.
[[nodiscard]] Property row_witness(std::vector<WrongRows>& wrong);

}  // namespace revenant::properties
