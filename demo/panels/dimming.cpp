#include "panels/dimming.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace demo {
namespace {

/// "dash." stands for a group, and ".trauma" for that key of each impact.
bool key_fits(std::string_view key, std::string_view pattern) {
    if (pattern.starts_with('.')) return key.starts_with("impact.") && key.ends_with(pattern);
    return pattern.ends_with('.') ? key.starts_with(pattern) : key == pattern;
}

bool move_is_locked(const Game& game, std::string_view key) {
    using hangtime::Move;
    using KeyRule = std::pair<const char*, hangtime::Moves>;
    const std::array moves{KeyRule{"wall.", {Move::wall_slide, Move::wall_jump}},
                           KeyRule{"dash.", Move::dash},
                           KeyRule{"strike.", Move::strike},
                           KeyRule{"climb.", Move::climb},
                           KeyRule{"ledge_grab.", Move::ledge_grab},
                           KeyRule{"ladder.", Move::ladder},
                           KeyRule{"crouch.", Move::crouch},
                           KeyRule{"fast_fall.", Move::fast_fall},
                           KeyRule{"rope.", Move::rope},
                           KeyRule{"swim.", Move::swim},
                           KeyRule{"glide.", hangtime::custom_move(0)},
                           KeyRule{"jump.air_jumps", Move::air_jump},
                           KeyRule{"jump.air_jump_multiplier", Move::air_jump}};
    return std::ranges::any_of(moves, [&](const KeyRule& entry) {
        return key_fits(key, entry.first) && !(entry.second - game.hero().locked).any();
    });
}

/// The name of the switch that is off and masks the key; null if there is none.
const char* masking_switch(const Switches& switches, std::string_view key) {
    using KeyRule = std::pair<const char*, Effect>;
    constexpr std::array masks{KeyRule{"hit_stop.", Effect::hit_stop},
                               KeyRule{".hit_stop", Effect::hit_stop},
                               KeyRule{".slow_time", Effect::hit_stop},
                               KeyRule{".slow_scale", Effect::hit_stop},
                               KeyRule{"shake.", Effect::shake},
                               KeyRule{"kick.", Effect::shake},
                               KeyRule{".trauma", Effect::shake},
                               KeyRule{".kick", Effect::shake},
                               KeyRule{"flash.", Effect::flash},
                               KeyRule{".flash", Effect::flash},
                               KeyRule{"squash.", Effect::squash},
                               KeyRule{".squash", Effect::squash},
                               KeyRule{".rumble_low", Effect::rumble},
                               KeyRule{".rumble_high", Effect::rumble},
                               KeyRule{".rumble_time", Effect::rumble},
                               KeyRule{"camera.confine_shake", Effect::shake},
                               KeyRule{"camera.", Effect::camera_lag},
                               KeyRule{"jump.coyote_time", Effect::coyote_time},
                               KeyRule{"jump.buffer_time", Effect::jump_buffer},
                               KeyRule{"jump.cut_multiplier", Effect::jump_cut},
                               KeyRule{"jump.fall_multiplier", Effect::fast_fall}};
    const auto mask =
        std::ranges::find_if(masks, [&](const KeyRule& each) { return key_fits(key, each.first); });
    if (mask == masks.end() || switches.on(mask->second)) return nullptr;
    if (!switches.master) return "All effects and assists";
    return std::ranges::find(effect_infos, mask->second, &EffectInfo::effect)->name;
}

/// What the key is for, if the room has none of that; otherwise null.
const char* missing_thing(const Game& game, std::string_view key) {
    using hangtime::ActorKind;
    const RoomView room = game.here();
    const hangtime::Things& things = room.things;
    const auto has_actor = [&](ActorKind kind) {
        return std::ranges::count(things.actors, kind, &hangtime::ActorSpawn::kind) > 0;
    };
    struct KeyRule {
        const char* group;
        bool present;
        const char* name;
    };
    const std::array all{
        KeyRule{"rope.", !things.ropes.empty(), "rope"},
        KeyRule{"swim.", !things.pools.empty(), "water"},
        KeyRule{"flip.", !things.flips.empty(), "gravity flip"},
        KeyRule{"crate.", !things.crates.empty() || room.state->crates.size() > 0, "crate"},
        KeyRule{"walker.", has_actor(ActorKind::walker), "walker"},
        KeyRule{"hopper.", has_actor(ActorKind::hopper), "hopper"},
        KeyRule{"thorny.", has_actor(ActorKind::thorny), "thorny"},
        KeyRule{"stomp.", !things.actors.empty(), "enemy"},
        KeyRule{"springboard.", !room.level.springs.empty(), "spring"},
        KeyRule{"props.ball.", !game.state().balls.empty(), "ball"},
        KeyRule{"props.paper.", game.prop() && game.prop()->group() == "props.paper", "paper"}};
    for (const KeyRule& entry : all) {
        if (!entry.present && key_fits(key, entry.group)) return entry.name;
    }
    return nullptr;
}

}  // namespace

std::string why_unused_here(const Game& game, std::string_view key) {
    if (move_is_locked(game, key))
        return game.place().world ? "Locked until it is found." : "Locked in this level.";
    if (const char* name = masking_switch(game.switches(), key))
        return std::string{name} + " is off in the Effects tab.";
    if (const char* thing = missing_thing(game, key))
        return "There is no " + std::string{thing} + " here.";
    for (const char* zoom :
         {"camera.zoom_rate", "camera.min_zoom", "camera.max_zoom", "camera.frame_margin"}) {
        if (key == zoom) return "It frames several players, and the demo follows one.";
    }
    return "";
}

}  // namespace demo
