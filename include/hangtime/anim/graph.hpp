#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/anim/blend_space.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/events.hpp>

/// A state machine as you write it down, with everything named.
namespace hangtime {

struct BlendPoint {
    std::string clip{};
    Vec2 at{};  ///< The values of the node's `x` and `y` at which this clip plays alone.
};

/// A state: one clip, or a blend space whose clips are kept in phase and repeat as its first does.
/// With no clip it shows the layers below.
struct AnimNode {
    std::string name{};
    std::vector<BlendPoint> clips{};
    std::string x{};  ///< The parameter along a blend space.
    std::string y{};  ///< The second, for a 2D space.
    double speed = 1;
    std::string speed_parameter{};  ///< Its size multiplies `speed`: run speed, say.
};

struct AnimCondition {
    enum class Is : std::uint8_t { above, below, equal };

    std::string parameter{};
    Is is = Is::above;
    double value = 0;
};

/// It is taken when all that it names holds. The first such in the list wins.
struct AnimTransition {
    /// Empty for any state; it then leads from `to` back to `to` only on an event.
    std::string from{};
    std::string to{};
    std::vector<AnimCondition> when{};
    std::optional<Event> on{};
    bool at_end = false;  ///< Waits until the clip has finished; one that loops, its first cycle.
    double fade = 0.12;   ///< Seconds.
};

struct AnimLayer {
    std::string name{};
    std::vector<AnimNode> nodes{};  ///< It starts in the first.
    std::vector<AnimTransition> transitions{};
    BoneMask mask{};
};

struct AnimGraph {
    std::vector<std::string> parameters{};
    std::vector<AnimLayer> layers{};  ///< Each goes over those before it.
};

}  // namespace hangtime
