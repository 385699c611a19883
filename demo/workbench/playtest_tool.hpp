#pragma once

#include <memory>

#include "workbench/tool.hpp"

namespace demo {

/// Packs what is in play for testers, hosts a tester, and shows the runs that come back.
std::unique_ptr<Tool> make_playtest_tool(Bench& bench);

}  // namespace demo
