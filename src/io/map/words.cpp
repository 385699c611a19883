#include "io/map/words.hpp"

#include <algorithm>

#include <hangtime/base/text.hpp>

#include "io/map/readers.hpp"

namespace hangtime::map {
namespace {

/// Keeps the cost of a name that many objects share from growing with its length.
constexpr std::size_t max_name_letters = 200;

bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool is_lower(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0;
}

template <class Match>
std::optional<Meaning> find_terrain(Match match) {
    if (match({"hazard", "spike", "lava", "lethal", "deadly", "death", "kill", "killing",
               "killzone", "danger", "trap", "donttouch"}))
        return Meaning::hazard;
    if (match({"ladder", "climbable"})) return Meaning::ladder;
    if (match({"oneway", "onewayplatform", "jumpthrough", "jumpthru", "semisolid", "passthrough"}))
        return Meaning::one_way;
    if (match({"slopeup"})) return Meaning::slope_up;
    if (match({"slopedown"})) return Meaning::slope_down;
    if (match({"solid", "collision", "collider", "collide", "collidable", "wall", "ground",
               "terrain", "floor", "geometry", "bound", "slope"}))
        return Meaning::solid;
    return std::nullopt;
}

}  // namespace

Words::Words(std::string_view name) {
    name = name.substr(0, max_name_letters);
    std::string word;
    const auto end_word = [&] {
        if (word.size() > 2 && word.back() == 's' && word[word.size() - 2] != 's') word.pop_back();
        if (!word.empty()) words_.push_back(word);
        word.clear();
    };
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (is_upper(name[i])) {
            const bool after_lower = i > 0 && is_lower(name[i - 1]);
            const bool before_lower = i + 1 < name.size() && is_lower(name[i + 1]);
            if (after_lower || before_lower) end_word();
            word += static_cast<char>(name[i] - 'A' + 'a');
        } else if (is_lower(name[i])) {
            word += name[i];
        } else {
            end_word();
        }
    }
    end_word();
}

bool Words::matches(std::size_t first, bool to_end, Phrases phrases) const {
    return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view rest) {
        std::size_t next = first;
        while (next < words_.size() && rest.starts_with(words_[next]))
            rest.remove_prefix(words_[next++].size());
        return rest.empty() && (!to_end || next == words_.size());
    });
}

bool Words::has(Phrases phrases) const {
    for (std::size_t first = 0; first < words_.size(); ++first) {
        if (matches(first, false, phrases)) return true;
    }
    return false;
}

bool Words::ends_with(Phrases phrases) const {
    for (std::size_t first = 0; first < words_.size(); ++first) {
        if (matches(first, true, phrases)) return true;
    }
    return false;
}

bool Words::is(Phrases phrases) const {
    return matches(0, true, phrases);
}

std::optional<Meaning> terrain_in(const Words& name) {
    return find_terrain([&](Words::Phrases phrases) { return name.has(phrases); });
}

std::optional<Meaning> terrain_flag(std::string_view property) {
    property.remove_prefix(property.rfind(':') + 1);  // an engine's prefix, if any
    if (lower_case(property.substr(0, 2)) == "is") property.remove_prefix(2);
    const Words name{property};
    return find_terrain([&](Words::Phrases phrases) { return name.is(phrases); });
}

std::optional<Meaning> fixture_in(const Words& name) {
    if (name.ends_with({"goal"})) return Meaning::goal;
    if (name.ends_with({"checkpoint"})) return Meaning::checkpoint;
    if (name.ends_with({"pickup"})) return Meaning::pickup;
    if (name.ends_with({"spring"})) return Meaning::spring;
    if (name.ends_with({"cameraroom"})) return Meaning::camera_room;
    if (name.ends_with({"movingplatform"})) return Meaning::moving_platform;
    return std::nullopt;
}

bool says_scenery(const Words& name) {
    return name.has({"bg", "bgd", "fgd", "back", "background", "deco", "decor", "decoration",
                     "detail", "shadow", "parallax", "sky", "water"});
}

bool says_collision(const Words& name) {
    return name.has({"collision", "collider", "solid"}) && terrain_in(name) == Meaning::solid;
}

bool says_actor(const Words& name) {
    return name.ends_with({"coin", "gem", "item", "key", "collectable", "collectible", "enemy",
                           "enemie", "exit", "chest", "sign", "trigger"});
}

std::optional<bool> to_flag(std::string_view value) {
    const std::string word = lower_case(value.substr(0, 8));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

int spawn_rank(std::string_view name) {
    const Words words{name};
    if (words.is({"playerstart", "playerspawn", "playerspawnpoint", "playerspawnlocation"}))
        return 3;
    if (words.is({"player", "hero", "mainplayer"})) return 2;
    return words.is({"spawnpoint", "spawn", "start"}) ? 1 : 0;
}

}  // namespace hangtime::map
