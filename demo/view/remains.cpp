#include "view/remains.hpp"

#include <algorithm>
#include <cmath>

#include "platform/frame_cost.hpp"

namespace demo {

void Remains::drop(const std::shared_ptr<const hangtime::Level>& level,
                   const hangtime::Skeleton& skeleton, const hangtime::Pose& pose,
                   const hangtime::Affine& place, Vec2 velocity) {
    if (!yard_ || yard_->level != level) yard_ = std::make_unique<Yard>(level);
    const auto added = yard_->ragdolls.add(skeleton, pose, place, velocity, {.thickness = 0.2});
    seconds_left_ = added ? 2 : 0;
}

void Remains::advance(double seconds) {
    const Timed timed{Work::physics};
    if (seconds_left_ <= 0 || seconds <= 0) return;
    seconds = std::min(seconds, 0.1);
    seconds_left_ -= seconds;
    const int steps = static_cast<int>(std::ceil(seconds * 120));
    for (int step = 0; step < steps; ++step)
        yard_->physics.physics()->Step(static_cast<float>(seconds / steps), 8, 3);
}

void Remains::draw(const Canvas& world, Puppet& puppet, double flash) {
    if (seconds_left_ <= 0) return;
    const double size = std::min(seconds_left_ / 0.2, 1.0);
    for (hangtime::box2d::Ragdoll& ragdoll : yard_->ragdolls) {
        const Vec2 center = ragdoll.center();
        puppet.draw(world.moved(center).scaled({size, size}).moved(center * -1), ragdoll.pose(),
                    ragdoll.placement(), {.flash = flash});
    }
}

}  // namespace demo
