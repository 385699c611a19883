#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/io/level_file.hpp>

namespace hangtime::map {

/// A name, split at punctuation, digits and capitals, in lower case and without plurals. Phrases
/// are written without spaces, and match whole words: "oneway" is in "OneWayPlatforms", and
/// "ground" is not in "Background".
class Words {
public:
    using Phrases = std::initializer_list<std::string_view>;

    explicit Words(std::string_view name);

    bool has(Phrases phrases) const;
    bool ends_with(Phrases phrases) const;
    bool is(Phrases phrases) const;

private:
    bool matches(std::size_t first, bool to_end, Phrases phrases) const;

    std::vector<std::string> words_;
};

/// Hazard, ladder, one-way, slope or solid, in that order of priority.
std::optional<Meaning> terrain_in(const Words& name);
/// The same for a property's name, which must say that and no more: "isSpike", not "deathSound".
std::optional<Meaning> terrain_flag(std::string_view property);
/// Goal, checkpoint, pickup, spring, camera room or moving platform.
std::optional<Meaning> fixture_in(const Words& name);

bool says_scenery(const Words& name);
/// Whether a layer of this name is there for collision alone.
bool says_collision(const Words& name);
/// Whether it names something that is no terrain, wherever it was put: a coin, an enemy.
bool says_actor(const Words& name);

/// "true", "Yes" or "1", and their opposites.
std::optional<bool> to_flag(std::string_view value);

}  // namespace hangtime::map
