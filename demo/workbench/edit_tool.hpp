#pragma once

#include <memory>

#include "workbench/tool.hpp"

namespace demo {

/// Blocks out whatever level is in play.
std::unique_ptr<Tool> make_edit_tool(Bench& bench);

}  // namespace demo
