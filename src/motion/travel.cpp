#include <hangtime/motion/run.hpp>

#include "motion/integrator.hpp"

namespace hangtime {

Travel approach(double velocity, double target, double rate, double seconds) {
    Integrator path{velocity, seconds};
    path.accelerate(target, rate);
    return path.finish();
}

}  // namespace hangtime
