#include <hangtime/motion/gravity.hpp>

#include "motion/integrator.hpp"

namespace hangtime {

Travel fall(const Gravity& gravity, double velocity, double seconds) {
    Integrator path{velocity, seconds};
    if (velocity > 0) path.accelerate(0, gravity.rising);
    path.accelerate(-gravity.max_fall_speed, gravity.falling);
    return path.finish();
}

double time_to_apex(const Gravity& gravity, double velocity) {
    return velocity > 0 ? velocity / gravity.rising : 0;
}

}  // namespace hangtime
