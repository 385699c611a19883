#pragma once

#include <vector>

#include <hangtime/input/input.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Controls that stay as they are for a while.
struct Hold {
    Ticks ticks = 0;
    Controls controls{};

    friend constexpr bool operator==(const Hold&, const Hold&) = default;
};

/// A written-down run: `Script{{30, {Button::right}}, {24, {{Button::right, Button::jump}}}}`.
using Script = std::vector<Hold>;

/// One input per tick, starting with nothing held.
std::vector<Input> to_inputs(const Script& script);

}  // namespace hangtime
