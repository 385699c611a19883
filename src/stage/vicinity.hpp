#pragma once

// A player's tick in the stock game: at the edge of its stage, where the stages of other rooms lie,
// and on a path that a portal may end.

#include <hangtime/stage/stage.hpp>

namespace hangtime::detail {

/// A stage whose zones, springs, pickups and checkpoints a player may meet.
struct Adjoining {
    const Stage* stage = nullptr;
    TakenPickups* taken = nullptr;
    Vec2 offset{};             ///< Of its bottom left, from that of the player's stage.
    std::uint32_t id_tag = 0;  ///< XORed into the ids of its zones.
    std::uint16_t room = 0;    ///< For its events.
};

class Vicinity {
public:
    virtual ~Vicinity() = default;

    /// The other stages that matter within `area`, and perhaps more. The next call voids them.
    std::span<const Adjoining> stages_near(const Box& area) {
        return alone_ != nullptr && alone_->contains(area) ? std::span<const Adjoining>{}
                                                           : find_stages(area);
    }
    /// The same for a body that has yet to move in this tick, which needs no test while alone.
    std::span<const Adjoining> stages_around(const Body& body) {
        return alone_ != nullptr ? std::span<const Adjoining>{} : find_stages(body.bounds());
    }
    /// Whether the body is in another room, or has fallen at most `depth` tiles out of one.
    virtual bool holds(const Body& body, double depth) const = 0;

protected:
    virtual std::span<const Adjoining> find_stages(const Box& area) = 0;

    const Box* alone_ = nullptr;  ///< If set, no other stage matters within it.
};

class PathEnd {
public:
    virtual ~PathEnd() = default;

    /// Moves a character that has just stepped back along its path, to where that really ended.
    virtual void cut_path(Character& hero) const = 0;
};

/// As `Stage::step_player`. `vicinity` and `path_end` may be null.
void step_player(const Stage& stage, StageState& state, std::size_t player, const Input& input,
                 const World& world, Events& events, Vicinity* vicinity, const PathEnd* path_end);

}  // namespace hangtime::detail
