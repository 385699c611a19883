#include <vector>

#include "bench/arena.hpp"
#include "bench/feel.hpp"
#include "bench/rigs.hpp"

namespace hangtime::bench {
namespace {

/// The arena has no negative coordinates.
int cell(double coordinate) {
    return static_cast<int>(coordinate);
}

class BareGrid final : public Rig {
public:
    explicit BareGrid(std::span<const Vec2> spawns) {
        for (const Vec2 spawn : spawns) walkers_.push_back({spawn});
    }

    void tick(std::span<const Input> inputs, Tally& tally) override {
        for (std::size_t i = 0; i < walkers_.size(); ++i) {
            const Vec2 motion = walkers_[i].feel.plan(rules_, inputs[i], tally);
            move_sideways(walkers_[i], motion.x);
            move_vertically(walkers_[i], motion.y);
        }
    }
    Vec2 position(std::size_t character) const override { return walkers_[character].feet; }
    std::size_t bytes_per_character() const override { return sizeof(Walker); }

private:
    struct Walker {
        Vec2 feet;
        Feel feel{};
    };
    static constexpr double half_width = BodyParams{}.width / 2;
    static constexpr double height = BodyParams{}.height;
    static constexpr double inset = 1e-6;

    bool blocks(int x, int y, bool from_above = false) const {
        const Tile tile = map_.at(x, y);
        return tile != Tile::empty && (from_above || tile != Tile::one_way);
    }

    void move_sideways(Walker& walker, double distance) const {
        if (distance == 0) return;
        Vec2& feet = walker.feet;
        feet.x += distance;
        const int x = cell(feet.x + (distance > 0 ? half_width : -half_width));
        if (!blocks(x, cell(feet.y + inset)) && !blocks(x, cell(feet.y + height - inset))) return;
        feet.x = distance > 0 ? x - half_width : x + 1 + half_width;
        walker.feel.velocity.x = 0;
    }

    void move_vertically(Walker& walker, double distance) const {
        Vec2& feet = walker.feet;
        const int y = cell(feet.y + distance + (distance > 0 ? height : 0));
        const bool from_above = feet.y >= y + 1;
        const bool hit = blocks(cell(feet.x - half_width + inset), y, from_above) ||
                         blocks(cell(feet.x + half_width - inset), y, from_above);
        feet.y += distance;
        walker.feel.grounded = hit && distance <= 0;
        if (!hit) return;
        feet.y = distance > 0 ? y - height : y + 1;
        walker.feel.velocity.y = 0;
    }

    const TileMap& map_ = arena()->tiles;
    Rules rules_ = Rules::from({}, tick_rate).value();
    std::vector<Walker> walkers_;
};

}  // namespace

RigMaker bare_grid() {
    return [](std::span<const Vec2> spawns) { return std::make_unique<BareGrid>(spawns); };
}

}  // namespace hangtime::bench
