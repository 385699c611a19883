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
    using Entry = std::pair<const char*, hangtime::Moves>;
    const std::array moves{Entry{"wall.", {Move::wall_slide, Move::wall_jump}},
                           Entry{"dash.", Move::dash},
                           Entry{"strike.", Move::strike},
                           Entry{"climb.", Move::climb},
                           Entry{"ledge_grab.", Move::ledge_grab},
                           Entry{"ladder.", Move::ladder},
                           Entry{"crouch.", Move::crouch},
                           Entry{"fast_fall.", Move::fast_fall},
                           Entry{"rope.", Move::rope},
                           Entry{"swim.", Move::swim},
                           Entry{"glide.", hangtime::custom_move(0)},
                           Entry{"jump.air_jumps", Move::air_jump},
                           Entry{"jump.air_jump_multiplier", Move::air_jump}};
    return std::ranges::any_of(moves, [&](const Entry& entry) {
        return key_fits(key, entry.first) && !(entry.second - game.hero().locked).any();
    });
}

/// The name of the switch that is off and masks the key; null if there is none.
const char* masking_switch(const Switches& switches, std::string_view key) {
    using Entry = std::pair<const char*, Effect>;
    constexpr std::array masks{Entry{"hit_stop.", Effect::hit_stop},
                               Entry{".hit_stop", Effect::hit_stop},
                               Entry{".slow_time", Effect::hit_stop},
                               Entry{".slow_scale", Effect::hit_stop},
                               Entry{"shake.", Effect::shake},
                               Entry{"kick.", Effect::shake},
                               Entry{".trauma", Effect::shake},
                               Entry{".kick", Effect::shake},
                               Entry{"flash.", Effect::flash},
                               Entry{".flash", Effect::flash},
                               Entry{"squash.", Effect::squash},
                               Entry{".squash", Effect::squash},
                               Entry{".rumble_low", Effect::rumble},
                               Entry{".rumble_high", Effect::rumble},
                               Entry{".rumble_time", Effect::rumble},
                               Entry{"camera.confine_shake", Effect::shake},
                               Entry{"camera.", Effect::camera_lag},
                               Entry{"jump.coyote_time", Effect::coyote_time},
                               Entry{"jump.buffer_time", Effect::jump_buffer},
                               Entry{"jump.cut_multiplier", Effect::jump_cut},
                               Entry{"jump.fall_multiplier", Effect::fast_fall}};
    const auto mask =
        std::ranges::find_if(masks, [&](const Entry& each) { return key_fits(key, each.first); });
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
        return std::ranges::count(things.actors, kind, &hangtime::ActorSpot::kind) > 0;
    };
    struct Entry {
        const char* group;
        bool present;
        const char* name;
    };
    const std::array all{
        Entry{"rope.", !things.ropes.empty(), "rope"},
        Entry{"swim.", !things.pools.empty(), "water"},
        Entry{"flip.", !things.flips.empty(), "gravity flip"},
        Entry{"crate.", !things.crates.empty() || room.state->crates.size() > 0, "crate"},
        Entry{"walker.", has_actor(ActorKind::walker), "walker"},
        Entry{"hopper.", has_actor(ActorKind::hopper), "hopper"},
        Entry{"thorny.", has_actor(ActorKind::thorny), "thorny"},
        Entry{"stomp.", !things.actors.empty(), "enemy"},
        Entry{"springboard.", !room.level.springs.empty(), "spring"},
        Entry{"props.ball.", !game.state().balls.empty(), "ball"},
        Entry{"props.paper.", game.prop() && game.prop()->group() == "props.paper", "paper"}};
    for (const Entry& entry : all) {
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
