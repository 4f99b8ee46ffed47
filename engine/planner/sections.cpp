#include <algorithm>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/topological_sort.hpp>

#include "engine/planner/passes.h"

namespace revenant::engine {
namespace {

Section section_from(const Fragment& writer, const std::vector<Fragment>& fragments) {
  Section section{{writer.id}};
  for (std::size_t next = 0; next < section.stages.size(); ++next) {
    const Fragment& fragment = fragments[number(section.stages[next])];
    section.stages.insert(section.stages.end(), fragment.producers.begin(),
                          fragment.producers.end());
    for (const TableScan& scan : fragment.scans) {
      if (scan.producer && std::ranges::find(section.needs, *scan.producer) == section.needs.end())
        section.needs.push_back(*scan.producer);
    }
  }
  return section;
}

Mark mark_restartable(const Fragment& writer, bool recovery_is_on, std::size_t sections) {
  if (!recovery_is_on) return {false, "recovery is off"};
  if (writer.recoverable) return {false, "its stage recovers lifespan by lifespan"};
  if (sections == 1) return {false, "the job materializes nothing"};
  return {true, "its inputs are tables, and other sections' work must not be lost"};
}

}  // namespace

std::vector<Section> sections_of(const std::vector<Fragment>& fragments, bool recovery_is_on) {
  // A vertex for each stage, and an edge from a section's writer to each that it needs.
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> graph(fragments.size());
  std::map<std::size_t, Section> by_writer;
  for (const Fragment& fragment : fragments) {
    if (fragment.write() == nullptr) continue;
    const Section& section = by_writer[number(fragment.id)] = section_from(fragment, fragments);
    for (const model::StageId needed : section.needs)
      boost::add_edge(number(fragment.id), number(needed), graph);
  }
  std::vector<std::size_t> needed_first;
  boost::topological_sort(graph, std::back_inserter(needed_first));

  std::vector<Section> sections;
  for (const std::size_t stage : needed_first) {
    if (!by_writer.contains(stage)) continue;
    sections.emplace_back(by_writer.at(stage)).restartable =
        mark_restartable(fragments[stage], recovery_is_on, by_writer.size());
  }
  return sections;
}

}  // namespace revenant::engine
