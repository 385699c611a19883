#include <hangtime/juice/camera.hpp>

namespace hangtime {

void describe(ParamTable& table, CameraParams& camera) {
    table.add("follow_rate", camera.follow_rate,
              {Unit::per_second, {0, 10'000}, {1, 20}, "How quickly the camera catches up."});
}

}  // namespace hangtime
