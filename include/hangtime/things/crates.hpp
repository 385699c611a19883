#pragma once

// Crates: boxes that fall, and are pushed, stacked, ridden and carried, in any `World`.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/character/step.hpp>
#include <hangtime/world/box_index.hpp>

namespace hangtime {

/// `Tuning::crate` as constants for one tick rate. Make them once per change.
struct HANGTIME_API CrateRules {
    CrateParams params{};
    MoverRules mover{};
    Ticks respawn_ticks = 0;
    double fall_depth = 0;   ///< Tiles below 0 at which a crate is lost.
    double pusher_step = 0;  ///< Tiles. A character walks up on a lower crate instead of pushing.

    static CrateRules from(const Rules& rules);
};

struct HANGTIME_API Crate {
    Body body{.size = {1, 1}};
    Vec2 previous_position{};  ///< Where its base was before the last tick.
    Vec2 velocity{};           ///< Over the last tick, as the level sees it, in tiles/s.
    Vec2 home{};               ///< Where it starts, and comes back.
    bool broken = false;       ///< It is not there: do not draw it.
    Ticks respawn_ticks = 0;   ///< Until a broken one comes back, if its home is clear.
    std::int8_t pushed = 0;    ///< The way that a character pushed it in the last tick: -1, 0 or 1.
    bool asleep = false;       ///< At rest, and skipped until something disturbs it.
    bool ridden = false;       ///< It moved, and a character was on it or against it.
    bool overtook = false;     ///< It moved into a place that a character has yet to leave.

    /// Used within `step_crates`, and at its default between ticks.
    struct Scratch {
        double left = 0;  ///< Tiles/s at which it is pushed each way.
        double right = 0;
        bool stepped = false;
        bool busy = false;
        bool near_character = false;
    } scratch{};

    Box bounds() const { return body.bounds(); }
    /// Where to draw the middle of its base, `alpha` of the way through the last tick.
    Vec2 position_at(double alpha) const;
};

/// All that changes about a level's crates. A snapshot is an assignment.
struct HANGTIME_API Crates {
    /// A crate's surfaces have this id plus its index.
    static constexpr std::uint32_t first_id = 0x6000'0000;

    std::vector<Crate> all{};
    /// Indices into `all`, by `previous_position`: left to right, and bottom to top.
    std::vector<std::uint32_t> by_x{};
    std::vector<std::uint32_t> by_y{};
    double reach = 0;  ///< The most tiles by which a crate extends beside its `previous_position`.

    /// Crates that overlap a solid or one another are moved clear. One that cannot be is broken.
    static Crates from(std::span<const Box> boxes, const CrateRules& rules, const World& world);
    /// For a state from a file: whether it is a usable one of `count` crates.
    Result<> validate(std::size_t count) const;

    std::size_t size() const { return all.size(); }
    bool empty() const { return all.empty(); }
    const Crate& operator[](std::size_t index) const { return all[index]; }

    /// Whether a crate that is there shares a point with the area, if only on an edge.
    bool any_touches(const Box& area) const;
    /// Whether one shares more than an edge with it.
    bool any_overlaps(const Box& area) const;
    /// Whether one touched it at any time in the last tick, for `World::surely_empty`.
    bool any_near(const Box& area) const;
    /// Answer as a `World` does. Crates are on layer 1.
    void gather(const Box& area, SurfaceList& surfaces) const;
    bool solid_at(Vec2 point, Layers mask) const;
};

HANGTIME_API void describe(StateTable& table, Crate& crate);
HANGTIME_API void describe(StateTable& table, Crates& crates);

/// A world with crates in it, for characters to step in. Both must outlive it.
class HANGTIME_API CrateWorld final : public World {
public:
    CrateWorld(const World& world, const Crates& crates) : world_{world}, crates_{crates} {}

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    const World& world_;
    const Crates& crates_;
};

/// A character as crates meet it. No crate moves into one, whether or not it pushes.
struct HANGTIME_API Pusher {
    Body* body = nullptr;  ///< Null while it is dead. One that pushes takes on the crate's speed.
    double speed = 0;  ///< Tiles/s at which it tries to run, to the right. At 0 it never pushes.

    static Pusher from(Character& hero, const Rules& rules, const Input& input);
};

/// For a game whose characters are not in one array.
class Pushers {
public:
    virtual ~Pushers() = default;
    virtual std::size_t size() const = 0;
    virtual Pusher operator[](std::size_t index) const = 0;
};

/// Takes one tick, after `world` has taken it and before the characters do. `world` holds no
/// crates. Never allocates.
///
/// `changing` lists every place where the world may move or change. A crate that rests elsewhere
/// falls asleep. Without it none does, which is always safe.
HANGTIME_API void step_crates(Crates& crates, const CrateRules& rules, const World& world,
                              const Pushers& pushers, const BoxIndex* changing = nullptr);
HANGTIME_API void step_crates(Crates& crates, const CrateRules& rules, const World& world,
                              std::span<const Pusher> pushers = {},
                              const BoxIndex* changing = nullptr);

}  // namespace hangtime
