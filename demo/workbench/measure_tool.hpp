#pragma once

#include <memory>

#include "workbench/tool.hpp"

namespace demo {

/// Handles on the jump's arc, the ruler, the move sheet and the run's graph. Whichever tab is in
/// front, it also draws the arcs of slots A and B, and the gym's marks.
std::unique_ptr<Tool> make_measure_tool(Bench& bench);

}  // namespace demo
