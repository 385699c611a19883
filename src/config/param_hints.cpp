#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_hints.hpp>

namespace hangtime {
namespace hints {
namespace {

using Words = std::vector<std::string>;

Words split(std::string_view text) {
    Words words;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        if (!word.empty()) words.emplace_back(word);
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return words;
}

// Searching.

struct Synonyms {
    std::string_view phrases;  ///< Each ends with a comma.
    std::string_view keys;
};

constexpr std::array synonyms{
    Synonyms{"gap,gaps,pit,jump distance,jump length,long jump,farther,further,",
             "run.max_speed jump.time_to_apex jump.height jump.fall_multiplier jump.coyote_time "
             "jump.boost run.air_control"},
    Synonyms{"double jump,triple jump,air jump,extra jump,multi jump,",
             "jump.air_jumps jump.air_jump_multiplier"},
    Synonyms{"floaty,floatiness,heavy,weight,snappy,moon,hang time,hangtime,air time,airtime,",
             "jump.time_to_apex jump.fall_multiplier jump.max_fall_speed jump.hang_speed "
             "jump.hang_gravity"},
    Synonyms{"gravity,", "jump.time_to_apex jump.height jump.gravity jump.fall_multiplier"},
    Synonyms{"slippery,slide,sliding,ice,icy,friction,traction,skid,inertia,momentum,",
             "run.deceleration run.turn_acceleration run.acceleration material.grip run.air_brake"},
    Synonyms{"speed,fast,faster,slow,slower,velocity,walk,sprint,",
             "run.max_speed run.acceleration jump.max_fall_speed"},
    Synonyms{"sluggish,responsive,tight,stiff,twitchy,",
             "run.acceleration run.deceleration run.turn_acceleration run.air_control "
             "jump.time_to_apex"},
    Synonyms{"higher,lower,jump force,jump power,jump strength,jump velocity,",
             "jump.height jump.time_to_apex jump.launch_speed jump.run_bonus"},
    Synonyms{"short hop,variable jump,variable height,min jump,minimum jump,tap,jump cut,",
             "jump.release jump.cut_multiplier jump.cut_speed jump.release_gravity "
             "jump.sustain_time"},
    Synonyms{"forgiving,forgiveness,grace,leniency,unresponsive,late,early,input buffer,assists,",
             "jump.coyote_time jump.buffer_time assist.corner_nudge assist.ledge_nudge"},
    Synonyms{"corner correction,head bump,bonk,", "assist.corner_nudge assist.ledge_nudge"},
    Synonyms{"terminal velocity,", "jump.max_fall_speed fast_fall.max_speed"},
    Synonyms{"steering,air movement,drift,", "run.air_control run.air_brake run.air_turn"},
    Synonyms{"wall jump,wall kick,walljump,", "wall.enabled wall.jump_height wall.jump_speed"},
    Synonyms{"wall slide,", "wall.enabled wall.slide_speed"},
    Synonyms{"mantle,vault,", "ledge_grab.enabled ledge_grab.reach ledge_grab.pull_speed"},
    Synonyms{"dodge,roll,", "dash.enabled dash.distance dash.time dash.cooldown"},
    Synonyms{"duck,crawl,", "crouch.enabled crouch.height_multiplier crouch.speed_multiplier"},
    Synonyms{"attack,sword,melee,combat,",
             "strike.enabled strike.reach strike.wind_up strike.active strike.recovery"},
    Synonyms{"hitbox,hit box,hurtbox,hurt box,collider,size,",
             "body.width body.height hurt.inset strike.reach strike.breadth"},
    Synonyms{"iframes,i frames,invincible,invincibility,damage,",
             "hurt.invulnerable_time hurt.knockback_distance hurt.knockback_height"},
    Synonyms{"freeze frame,hitstop,hit pause,hitlag,juice,punchy,",
             "hit_stop.duration shake.max_offset flash.duration squash.flatten"},
    Synonyms{"screen shake,screenshake,", "shake.enabled shake.max_offset shake.decay"},
    Synonyms{"vibration,haptics,",
             "impact.light_hit.rumble_low impact.light_hit.rumble_high "
             "impact.heavy_hit.rumble_low impact.heavy_hit.rumble_high"},
    Synonyms{"camera lag,smoothing,scrolling,",
             "camera.follow_rate camera.vertical_follow camera.look_ahead_time"},
    Synonyms{"enemy,enemies,monster,health,",
             "walker.speed walker.hits hopper.speed hopper.hop_height hopper.hits thorny.speed "
             "thorny.hits stomp.bounce"},
    Synonyms{"spring,springs,trampoline,jump pad,bounce pad,", "springboard.height_multiplier"},
    Synonyms{"box,boxes,block,crates,", "crate.push_speed crate.gravity"},
    Synonyms{"water,underwater,", "swim.speed swim.gravity swim.sink_speed swim.stroke_speed"},
    Synonyms{"death,die,", "respawn.delay respawn.fall_depth"},
    Synonyms{"miscut penalty,", "props.paper.keep_power"},
    Synonyms{"cut width,", "props.paper.ribbon_width"},
};

/// In lower case, with one blank between words and at each end.
std::string plain(std::string_view text) {
    std::string spaced = lower_case(text);
    std::ranges::replace_if(
        spaced, [](char c) { return c == '_' || c == '.' || c == '-'; }, ' ');
    std::string words = " ";
    for (const std::string& word : split(spaced)) words += word + ' ';
    return words;
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

class Search {
public:
    explicit Search(const ParamTable& table) {
        entries_.reserve(table.params().size() + table.derived().size());
        for (const Param& param : table.params())
            entries_.push_back({param.key, plain(param.key), plain(param.info.help)});
        for (const Derived& derived : table.derived())
            entries_.push_back({derived.key, plain(derived.key), ""});
    }

    /// `fits` gets a phrase as `plain` gives it.
    void add_synonyms(const auto& fits) {
        for (auto [phrases, keys] : synonyms) {
            bool any = false;
            for (; !phrases.empty() && !any; phrases.remove_prefix(phrases.find(',') + 1))
                any = fits(plain(phrases.substr(0, phrases.find(','))));
            if (!any) continue;
            for (const std::string& key : split(keys)) {
                const auto entry = std::ranges::find(entries_, key, &Entry::key);
                if (entry != entries_.end()) add(key);
            }
        }
    }

    /// Adds each key for which `fits(word, its name, its help)` holds with all of the words.
    void add_matches(const Words& words, const auto& fits) {
        for (const Entry& entry : entries_) {
            const auto fits_entry = [&](const std::string& word) {
                return fits(word, entry.name, entry.help);
            };
            if (std::ranges::all_of(words, fits_entry)) add(entry.key);
        }
    }

    const Words& found() const { return found_; }

private:
    struct Entry {
        std::string key, name, help;
    };

    void add(const std::string& key) {
        if (std::ranges::count(found_, key) == 0) found_.push_back(key);
    }

    std::vector<Entry> entries_;
    Words found_;
};

bool is_slip_for(std::string_view typed, std::string_view word) {
    return typed.size() > 3 && detail::edit_distance(typed, word) <= (typed.size() > 5 ? 2 : 1);
}

// Unused keys.

/// Reads the table for one key's rule. A missing key reads as NaN, which is equal to nothing.
struct Values {
    const ParamTable& table;
    std::string_view group;  ///< The key's own, for names that start with a dot.

    const Param* find(std::string_view key) const {
        return table.find(key.starts_with('.') ? std::string{group}.append(key) : key);
    }
    double operator()(std::string_view key) const {
        const Param* param = find(key);
        return param != nullptr ? param->get() : std::numeric_limits<double>::quiet_NaN();
    }
    bool is(std::string_view key, std::string_view choice) const {
        const Param* param = find(key);
        return param != nullptr && param->format(param->get()) == choice;
    }
    bool is_not(std::string_view key, std::string_view choice) const {
        return find(key) != nullptr && !is(key, choice);
    }
    bool no_shake() const {
        const Values& of = *this;
        return of("shake.enabled") == 0 || of("shake.max_offset") + of("shake.max_angle") == 0;
    }
};

struct Unused {
    std::string_view keys;  ///< "impact.*.kick" stands for that key of each impact.
    bool (*holds)(const Values& of);
    std::string_view reason;
};

constexpr std::array unused_rules{
    Unused{"run.air_brake run.air_turn", [](const Values& of) { return of(".air_control") == 0; },
           "Run air control is 0."},
    Unused{"jump.cut_multiplier", [](const Values& of) { return of.is_not(".release", "scale"); },
           "It needs Jump release to be scale."},
    Unused{"jump.cut_speed", [](const Values& of) { return of.is_not(".release", "clamp"); },
           "It needs Jump release to be clamp."},
    Unused{"jump.release_gravity",
           [](const Values& of) { return of.is_not(".release", "gravity"); },
           "It needs Jump release to be gravity."},
    Unused{"jump.air_jump_multiplier", [](const Values& of) { return of(".air_jumps") == 0; },
           "Jump air jumps is 0."},
    Unused{"jump.hang_gravity", [](const Values& of) { return of(".hang_speed") == 0; },
           "Jump hang speed is 0."},
    Unused{"jump.hang_speed", [](const Values& of) { return of(".hang_gravity") == 1; },
           "Jump hang gravity is 1."},
    Unused{"material.min_bounce_speed",
           [](const Values& of) {
               return of(".bounce") == 0 &&
                      (of.is(".bounce_combine", "minimum") || of.is(".bounce_combine", "product"));
           },
           "Nothing bounces with this Material bounce and bounce combine."},
    Unused{"fast_fall.acceleration",
           [](const Values& of) { return of(".max_speed") <= of("jump.max_fall_speed"); },
           "Fast fall max speed is not above Jump max fall speed."},
    Unused{"wall.slide_start_speed", [](const Values& of) { return of(".slide_ramp_time") == 0; },
           "Wall slide ramp time is 0."},
    Unused{"wall.slide_ramp_time",
           [](const Values& of) { return of(".slide_start_speed") == of(".slide_speed"); },
           "Wall slide start speed and slide speed are the same."},
    Unused{"crate.max_row", [](const Values& of) { return of(".push_speed") == 0; },
           "Crate push speed is 0."},
    Unused{"walker.hits hopper.hits thorny.hits walker.stun_time hopper.stun_time thorny.stun_time",
           [](const Values& of) { return of("strike.enabled") == 0; }, "Strike enabled is off."},
    Unused{"stomp.bounce stomp.held_bounce",
           [](const Values& of) {
               return of("walker.stompable") + of("hopper.stompable") + of("thorny.stompable") == 0;
           },
           "No enemy is stompable."},
    Unused{"props.ball.max_deflection", [](const Values& of) { return of(".deflection") == 0; },
           "Ball deflection is 0."},
    Unused{"props.ball.deflection", [](const Values& of) { return of(".max_deflection") == 0; },
           "Ball max deflection is 0."},

    Unused{"impact.*.hit_stop shake.during_hit_stop",
           [](const Values& of) { return of("hit_stop.duration") == 0; },
           "Hit stop duration is 0."},
    Unused{"hit_stop.duration shake.during_hit_stop",
           [](const Values& of) {
               return of("impact.light_hit.hit_stop") + of("impact.heavy_hit.hit_stop") +
                          of("impact.hard_landing.hit_stop") ==
                      0;
           },
           "Every impact's hit stop is 0."},
    Unused{"impact.*.slow_scale", [](const Values& of) { return of(".slow_time") == 0; },
           "This impact's slow time is 0."},
    Unused{"impact.*.slow_time", [](const Values& of) { return of(".slow_scale") == 1; },
           "This impact's slow scale is 1."},
    Unused{"impact.*.trauma shake.frequency shake.decay shake.exponent shake.during_hit_stop",
           [](const Values& of) { return of.no_shake(); },
           "Shake is off, or its max offset and max angle are 0."},
    Unused{"impact.*.kick kick.frequency kick.damping",
           [](const Values& of) { return of("kick.max_offset") == 0; }, "Kick max offset is 0."},
    Unused{"impact.*.flash", [](const Values& of) { return of("flash.enabled") == 0; },
           "Flash enabled is off."},
    Unused{"impact.*.flash flash.strength flash.hold",
           [](const Values& of) { return of("flash.duration") == 0; }, "Flash duration is 0."},
    Unused{"impact.*.flash flash.duration flash.hold",
           [](const Values& of) { return of("flash.strength") == 0; }, "Flash strength is 0."},
    Unused{"impact.*.squash", [](const Values& of) { return of("squash.enabled") == 0; },
           "Squash enabled is off."},
    Unused{"impact.*.rumble_time",
           [](const Values& of) { return of(".rumble_low") + of(".rumble_high") == 0; },
           "This impact's rumble low and rumble high are 0."},
    Unused{"impact.*.rumble_low impact.*.rumble_high",
           [](const Values& of) { return of(".rumble_time") == 0; },
           "This impact's rumble time is 0."},

    Unused{"camera.follow_rate camera.vertical_follow camera.dead_zone_width "
           "camera.dead_zone_height camera.recenter_on_landing camera.look_ahead_time "
           "camera.look_ahead_limit camera.look_ahead_rate",
           [](const Values& of) { return of(".leash") == 0; }, "Camera leash is 0."},
    Unused{"camera.vertical_follow camera.dead_zone_width camera.dead_zone_height "
           "camera.recenter_on_landing",
           [](const Values& of) { return of(".follow_rate") == 0; }, "Camera follow rate is 0."},
    Unused{"camera.dead_zone_height camera.recenter_on_landing",
           [](const Values& of) { return of(".vertical_follow") == 0; },
           "Camera vertical follow is 0."},
    Unused{"camera.recenter_on_landing",
           [](const Values& of) { return of(".dead_zone_height") == 0; },
           "Camera dead zone height is 0."},
    Unused{"camera.look_ahead_limit camera.look_ahead_rate",
           [](const Values& of) { return of(".look_ahead_time") == 0; },
           "Camera look ahead time is 0."},
    Unused{"camera.look_ahead_time camera.look_ahead_rate",
           [](const Values& of) { return of(".look_ahead_limit") == 0; },
           "Camera look ahead limit is 0."},
    Unused{"camera.look_ahead_time camera.look_ahead_limit",
           [](const Values& of) { return of(".look_ahead_rate") == 0; },
           "Camera look ahead rate is 0."},
    Unused{"camera.room_ease", [](const Values& of) { return of(".room_time") == 0; },
           "Camera room time is 0."},
    Unused{"camera.confine_shake",
           [](const Values& of) { return of.no_shake() && of("kick.max_offset") == 0; },
           "Neither shake nor kick moves the view."},
};

bool lists(std::string_view keys, std::string_view key) {
    for (std::size_t at = keys.find(key); at != std::string_view::npos;
         at = keys.find(key, at + 1)) {
        const std::size_t end = at + key.size();
        if ((at == 0 || keys[at - 1] == ' ') && (end == keys.size() || keys[end] == ' '))
            return true;
    }
    return false;
}

/// The reason if one of the groups that the key is in has been switched off.
std::string group_is_off(const ParamTable& table, const std::string& key) {
    for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
        const Param* enabled = table.find(key.substr(0, dot) + ".enabled");
        if (enabled == nullptr || enabled->kind != ParamKind::flag) continue;
        if (enabled->key == key || enabled->get() != 0) continue;
        std::string name = plain(enabled->key).substr(1);
        if (name[0] >= 'a' && name[0] <= 'z') name[0] += 'A' - 'a';
        return name + "is off.";
    }
    return "";
}

}  // namespace
}  // namespace hints

std::vector<std::string> basic_keys() {
    return hints::split(
        "jump.height jump.time_to_apex jump.fall_multiplier jump.cut_multiplier "
        "jump.max_fall_speed run.max_speed run.acceleration run.deceleration "
        "run.turn_acceleration run.air_control jump.coyote_time jump.buffer_time jump.air_jumps "
        "hit_stop.duration shake.max_offset squash.stretch camera.follow_rate wall.enabled "
        "dash.enabled");
}

std::vector<std::string> search_keys(const ParamTable& table, std::string_view words) {
    using namespace hints;
    using Text = const std::string&;
    constexpr std::size_t longest_query = 128;
    const std::string query = plain(words.substr(0, longest_query));
    const Words typed = split(query);
    const std::string unfinished = query.substr(0, query.size() - 1);
    Search search{table};
    search.add_synonyms([&](Text phrase) { return phrase == query; });
    search.add_matches(typed, [](Text word, Text name, Text) { return has(name, ' ' + word); });
    if (unfinished.size() > 3)
        search.add_synonyms([&](Text phrase) { return phrase.starts_with(unfinished); });
    search.add_matches(
        typed, [](Text word, Text name, Text help) { return has(name, word) || has(help, word); });
    if (search.found().empty())
        search.add_synonyms([&](Text phrase) { return has(query, phrase); });
    if (!search.found().empty()) return search.found();

    search.add_synonyms([&](Text phrase) { return is_slip_for(trimmed(query), trimmed(phrase)); });
    search.add_matches(typed, [](Text word, Text name, Text) {
        return std::ranges::any_of(
            split(name), [&](Text part) { return part == word || is_slip_for(word, part); });
    });
    return search.found();
}

std::string why_unused(const ParamTable& table, std::string_view key) {
    using namespace hints;
    const std::string name = lower_case(key);
    if (std::string off = group_is_off(table, name); !off.empty()) return off;
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) return "";
    const std::string listed = name.starts_with("impact.") ? "impact.*" + name.substr(dot) : name;
    const Values values{table, std::string_view{name}.substr(0, dot)};
    for (const Unused& rule : unused_rules) {
        if (lists(rule.keys, listed) && rule.holds(values)) return std::string{rule.reason};
    }
    return "";
}

}  // namespace hangtime
