#pragma once

// The animation state machine: its graph, its state, and posing a rig from it.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/clip.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/containers.hpp>
#include <hangtime/base/events.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

struct BlendPoint {
    std::string clip{};
    Vec2 at{};  ///< The values of the node's `x` and `y` at which this clip plays alone.
};

/// A state: one clip, or a blend space whose clips are kept in phase and repeat as its first does.
/// With no clip it shows the layers below.
struct AnimNode {
    static constexpr std::size_t max_clips = 12;

    std::string name{};
    std::vector<BlendPoint> clips{};
    std::string x{};  ///< The parameter along a blend space.
    std::string y{};  ///< The second, for a 2D space.
    double speed = 1;
    std::string speed_parameter{};  ///< Its magnitude multiplies `speed`, as run speed might.
};

struct AnimCondition {
    enum class Is : std::uint8_t { above, below, equal };

    std::string parameter{};
    Is is = Is::above;
    double value = 0;
};

/// A transition is taken when all its conditions hold. The first such in the list wins.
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

/// A state machine's definition, in which everything is referred to by name.
struct AnimGraph {
    std::vector<std::string> parameters{};
    std::vector<AnimLayer> layers{};  ///< Each is blended over those before it.
};

/// All that changes while a machine plays. It is trivially copyable.
struct AnimState {
    static constexpr std::size_t max_parameters = 16;
    static constexpr std::size_t max_layers = 3;
    static constexpr std::size_t max_fading = 6;

    struct Playing {
        std::uint16_t node = 0;
        Playhead playhead{};
        double weight = 1;
    };
    struct Layer {
        FixedList<Playing, max_fading> playing{};  ///< The last is the current state.
        double fade_seconds = 0;
        /// One plus the index of a transition that waits for room in `playing`; 0 for none.
        std::uint16_t waiting = 0;
    };

    std::array<double, max_parameters> parameters{};  ///< Set by the game, in the graph's order.
    FixedList<Layer, max_layers> layers{};
};

/// A clip's phase and weight in the current blend.
struct ClipShare {
    std::size_t clip = 0;  ///< An index into `AnimMachine::clips()`.
    double phase = 0;
    double weight = 0;
    bool fading_out = false;  ///< Its state has been left.
};
using ClipShares = FixedList<ClipShare, AnimState::max_fading * AnimNode::max_clips>;

/// What one step did.
struct AnimStep {
    /// An interval of a clip that was played, in cycles.
    struct Travel {
        std::size_t clip = 0;
        double from = 0;
        double to = 0;
        double weight = 0;
    };

    /// For each layer, those of its current state; in a blend, of the clip with the most weight.
    FixedList<PlayedEvents, AnimState::max_layers> events{};
    /// Of the first layer, for root motion.
    FixedList<Travel, AnimState::max_fading * AnimNode::max_clips> travel{};
    /// A warning: the name of a current state whose parameters are outside its blend space.
    std::string_view out_of_range{};
};

namespace detail {

struct CompiledGraph;

struct BlendWeights {
    FixedList<double, AnimNode::max_clips> of{};  ///< For each point. They add up to 1.
    bool outside = false;  ///< The position was outside the points' bounds, and was clamped.
};

/// Each point's weight at a position: 1 at the point itself, and linear between neighbours in a 1D
/// space. The points must be distinct, and at most `AnimNode::max_clips`.
HANGTIME_API BlendWeights blend_weights(std::span<const Vec2> points, Vec2 position);

}  // namespace detail

/// Chooses clips and their weights, for sprites and skeletons. It is immutable, so any
/// number of actors can share it, and playing does not allocate.
class HANGTIME_API AnimMachine {
public:
    /// Checks the graph's names against the clips. Of clips that share a name, the first is used.
    static Result<AnimMachine> from(AnimGraph graph, std::vector<ClipTiming> clips);

    AnimState start() const;
    /// Takes at most one transition in each layer, and then advances. For an actor in a hit stop
    /// pass 0 seconds: events still trigger transitions, and the pose does not change.
    AnimStep advance(AnimState& state, double seconds,
                     std::span<const EventRecord> events = {}) const;

    /// The weights add up to 1, minus the weight of states that have no clip.
    ClipShares shares(const AnimState& state, std::size_t layer = 0) const;
    const std::string& state_name(const AnimState& state, std::size_t layer = 0) const;
    /// Its index in `AnimState::parameters`.
    std::optional<std::size_t> find_parameter(std::string_view name) const;
    const AnimGraph& graph() const;
    const std::vector<ClipTiming>& clips() const;

private:
    explicit AnimMachine(std::shared_ptr<const detail::CompiledGraph> compiled)
        : compiled_{std::move(compiled)} {}

    std::shared_ptr<const detail::CompiledGraph> compiled_;
};

/// Samples and blends what a machine has chosen. It holds only scratch buffers, so one serves all
/// the actors of a rig on one thread. The rig must outlive it, and the machine must have been made
/// from the rig's `timings`.
class HANGTIME_API Poser {
public:
    explicit Poser(const Rig& rig) : rig_{&rig}, layer_{rig.skeleton}, clip_{rig.skeleton} {}

    /// Fills in all of `pose`. IK comes after this.
    void pose(const AnimMachine& machine, const AnimState& state, Pose& pose);

private:
    const Rig* rig_;
    Pose layer_;
    Pose clip_;
};

/// How far the clips that were just played would carry the actor, in the skeleton's space.
HANGTIME_API Vec2 root_motion(const Rig& rig, const AnimStep& step);

/// How often to pose a distant actor. Advance its machine on every tick regardless: its playheads
/// and events then stay exact, and only the pose is stale.
///
///     if (rate.due(length(actor.feet - camera), frame, actor.id))
///         poser.pose(machine, state, pose);
struct HANGTIME_API SampleRate {
    double full_within = 20;   ///< Tiles. Beyond it the rate halves, and again at each doubling.
    int longest_interval = 8;  ///< Frames; rounded down to a power of two.

    /// Frames from one pose to the next.
    int interval(double distance) const;
    /// Actors with consecutive numbers take turns, so that each frame has the same work. However
    /// its distance changes, none waits longer than `longest_interval`.
    bool due(double distance, std::uint64_t frame, std::uint64_t actor) const;
};

}  // namespace hangtime
