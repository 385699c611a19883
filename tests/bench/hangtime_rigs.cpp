#include <vector>

#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/character/step.hpp>

#include "bench/arena.hpp"
#include "bench/rigs.hpp"

namespace hangtime::bench {
namespace {

class CharacterRig final : public Rig {
public:
    CharacterRig(const World& world, const Tuning& tuning, std::span<const Vec2> spawns,
                 int copies = 1)
        : world_{world}, rules_{Rules::from(tuning, tick_rate).value()}, copies_{copies} {
        for (const Vec2 spawn : spawns) heroes_.emplace_back(spawn + origin(heroes_.size()));
    }

    void tick(std::span<const Input> inputs, Tally& tally) override {
        for (std::size_t i = 0; i < heroes_.size(); ++i) {
            tally.jumps += step(heroes_[i], rules_, inputs[i], world_).has(Event::jump);
            tally.grounded += heroes_[i].body.grounded;
        }
    }
    Vec2 position(std::size_t character) const override {
        return heroes_[character].body.position - origin(character);
    }
    std::size_t bytes_per_character() const override { return sizeof(Character); }

private:
    Vec2 origin(std::size_t character) const {
        return arena_origin(static_cast<int>(character) % copies_);
    }

    const World& world_;
    Rules rules_;
    int copies_;
    std::vector<Character> heroes_;
};

}  // namespace

RigMaker on_tiles(const Tuning& tuning) {
    return [tuning](std::span<const Vec2> spawns) {
        return std::make_unique<CharacterRig>(arena()->tiles, tuning, spawns);
    };
}

RigMaker on_box2d() {
    return
        [level = std::make_shared<box2d::PhysicsLevel>(
             box2d::PhysicsLevel::from(arena(), tick_rate).value())](std::span<const Vec2> spawns) {
            return std::make_unique<CharacterRig>(level->world(), Tuning{}, spawns);
        };
}

RigMaker on_polygons(int copies) {
    return [copies, world = polygon_arenas(copies)](std::span<const Vec2> spawns) {
        return std::make_unique<CharacterRig>(world, Tuning{}, spawns, copies);
    };
}

}  // namespace hangtime::bench
