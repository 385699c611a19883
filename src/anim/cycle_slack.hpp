#pragma once

namespace hangtime {

/// Sixty steps of 1/60 come to a hair under 1, and must still count as a whole cycle.
inline constexpr double cycle_slack = 1e-9;

}  // namespace hangtime
