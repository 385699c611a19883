#include <hangtime/character/tuning.hpp>

#include "character/inside.hpp"
#include "motion/limits.hpp"

namespace hangtime {

void describe(ParamTable& table, RespawnParams& respawn) {
    table.add(
        "delay", respawn.delay,
        {Unit::window, legal::duration, {0, 2}, "How long it takes to come back after dying."});
    table.add("fall_depth", respawn.fall_depth,
              {Unit::tiles, {0, 1e6}, {0, 30}, "A fall this far below the level kills."});
}

void describe(ParamTable& table, Tuning& tuning) {
    table.group("run", tuning.run);
    table.group("jump", tuning.jump);
    table.group("body", tuning.body);
    table.group("assist", tuning.assist);
    table.group("material", tuning.material);
    table.group("platform", tuning.platform);
    table.group("fast_fall", tuning.fast_fall);
    table.group("wall", tuning.wall);
    table.group("climb", tuning.climb);
    table.group("ledge_grab", tuning.ledge_grab);
    table.group("ladder", tuning.ladder);
    table.group("crouch", tuning.crouch);
    table.group("dash", tuning.dash);
    table.group("strike", tuning.strike);
    table.group("hurt", tuning.hurt);
    table.group("respawn", tuning.respawn);
    for (const auto& move : detail::Inside::moves(tuning.moves)) {
        table.group(move->name, *move);
        // The rule keeps the move alive for the table, should `tuning = Tuning{}` drop it.
        table.require([kept = move] { return Result<>{}; });
    }
    table.group("hit_stop", tuning.hit_stop);
    table.group("flash", tuning.flash);
    table.group("shake", tuning.shake);
    table.group("squash", tuning.squash);
    table.group("camera", tuning.camera);
    table.group("kick", tuning.kick);
    table.group("impact", tuning.impact);
}

}  // namespace hangtime
