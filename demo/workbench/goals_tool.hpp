#pragma once

#include <memory>

#include "workbench/tool.hpp"

namespace demo {

/// The tuning's requirements, with jumps that are pinned by dragging in the level.
std::unique_ptr<Tool> make_goals_tool(Bench& bench);

}  // namespace demo
