#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace revenant::testing {

using TableRow = std::vector<std::string>;

/// The rows of the table in `page` whose header starts with `head`, that header first.
inline std::vector<TableRow> table_in(const std::string& page, const std::string& head) {
  std::istringstream lines(page.substr(page.find(head)));
  std::vector<TableRow> rows;
  for (std::string line; std::getline(lines, line) && line.starts_with('|');) {
    TableRow& row = rows.emplace_back();
    std::istringstream cells(line.substr(1));
    for (std::string cell; std::getline(cells, cell, '|');)
      row.push_back(cell.substr(1, cell.size() - 2));
  }
  return rows;
}

}  // namespace revenant::testing
