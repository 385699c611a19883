#include <hangtime/base/params.hpp>
#include <hangtime/time/fixed_step.hpp>

namespace hangtime {

void describe(ParamTable& table, HitStopParams& params) {
    table.add("duration", params.duration,
              {Unit::window, {0, 10}, {0, 0.3}, "How long a hit freezes the action. 0 is off."});
}

}  // namespace hangtime
