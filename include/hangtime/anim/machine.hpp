#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/graph.hpp>
#include <hangtime/anim/playhead.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

/// All that changes while a machine plays. It is plain: a snapshot is an assignment.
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
        FixedList<Playing, max_fading> playing{};  ///< The last is the present one.
        double fade_seconds = 0;
        /// One more than the number of a transition that waits for room in `playing`.
        std::uint16_t waiting = 0;
    };

    std::array<double, max_parameters> parameters{};  ///< Yours to set, in the graph's order.
    FixedList<Layer, max_layers> layers{};
};

/// A clip's part in what is shown.
struct ClipShare {
    std::size_t clip = 0;  ///< A place in the list that the machine was made with.
    double phase = 0;
    double weight = 0;
    bool fading_out = false;  ///< Its state has been left.
};
using ClipShares = FixedList<ClipShare, AnimState::max_fading * max_blend_points>;

/// What one step did.
struct AnimStep {
    /// A stretch of a clip that was played, in cycles.
    struct Travel {
        std::size_t clip = 0;
        double from = 0;
        double to = 0;
        double weight = 0;
    };

    /// For each layer, those of its present state; in a blend, of the clip that counts most.
    FixedList<PlayedEvents, AnimState::max_layers> events{};
    /// Of the first layer, for root motion.
    FixedList<Travel, AnimState::max_fading * max_blend_points> travel{};
    /// A warning: the name of a present state whose parameters are outside its blend space.
    std::string_view out_of_range{};
};

namespace detail {
struct ReadyGraph;
}

/// Chooses clips and their weights, for sprites and skeletons alike. It never changes, so any
/// number of actors can share it, and playing does not allocate.
class AnimMachine {
public:
    /// Checks the graph's names against the clips. Of clips that share a name, the first is used.
    static Result<AnimMachine> from(AnimGraph graph, std::vector<ClipTiming> clips);

    AnimState start() const;
    /// Takes at most one transition in each layer, and then plays on. For an actor in a hit stop
    /// pass 0 seconds: it still hears the events, and its pose stays as it is.
    AnimStep advance(AnimState& state, double seconds,
                     std::span<const EventRecord> events = {}) const;

    /// The weights add up to 1, less the share of states that have no clip.
    ClipShares shares(const AnimState& state, std::size_t layer = 0) const;
    const std::string& state_name(const AnimState& state, std::size_t layer = 0) const;
    /// Its place in `AnimState::parameters`.
    std::optional<std::size_t> find_parameter(std::string_view name) const;
    const AnimGraph& graph() const;
    const std::vector<ClipTiming>& clips() const;

private:
    explicit AnimMachine(std::shared_ptr<const detail::ReadyGraph> ready)
        : ready_{std::move(ready)} {}

    std::shared_ptr<const detail::ReadyGraph> ready_;
};

}  // namespace hangtime
