#pragma once

#include "model/csv/column_survey.h"
#include "model/csv/rows.h"

namespace revenant::model {

/// Whether its first value is a label such as "Total" or "Oslo subtotal".
[[nodiscard]] bool is_labelled_total(const CsvRecord& record);

/// The lines of the labelled rows that have sums: of all the rows above, or of those since the
/// last total. It adds a note on them to `notes`, and one on the labelled rows that
/// have no such sum, and so are data.
[[nodiscard]] std::set<std::size_t> find_totals(CsvRows rows,
                                                const std::vector<ColumnSurvey::Reading>& readings,
                                                std::vector<std::string>& notes);

}  // namespace revenant::model
