#pragma once

#include <hangtime/analysis/move_sheet.hpp>

namespace hangtime {

/// Runs the trial, and adds its figures and its arc.
void measure_trial(const Rules& rules, const Trial& trial, MoveSheet& sheet);

/// Adds the coyote and buffer windows, the highest ledge and the widest gap.
void measure_limits(const Rules& rules, MoveSheet& sheet);

/// The last value from `low` to `high` for which `holds` is true, given that it is true of `low`.
template <class Holds>
double bisect(double low, double high, Holds holds) {
    for (int halving = 0; halving < 48; ++halving) {
        const double middle = (low + high) / 2;
        (holds(middle) ? low : high) = middle;
    }
    return low;
}

}  // namespace hangtime
