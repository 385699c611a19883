#pragma once

#include <optional>

#include <hangtime/stage/recording.hpp>

namespace demo {

/// A run through a world, or of two players, as one of the stock game, which `hangtime replay` can
/// check. Empty if it is no such run, or if the demo's own moves changed it.
std::optional<hangtime::Recording> as_stock_run(const hangtime::Recording& run);

}  // namespace demo
