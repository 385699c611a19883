#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <hangtime/io/level_file.hpp>

namespace hangtime::map {

/// A name, split at punctuation, digits and capitals, in lower case and without plurals. `phrases`
/// are separated by spaces, and each matches whole words: "oneway" is in "OneWayPlatforms", and
/// "ground" is not in "Background".
class Words {
public:
    explicit Words(std::string_view name);

    bool has(std::string_view phrases) const;
    bool starts_with(std::string_view phrases) const;
    bool ends_with(std::string_view phrases) const;
    bool is(std::string_view phrases) const;
    /// Whether it is one of the long phrases, but for one letter.
    bool is_nearly(std::string_view phrases) const;
    /// The first of the phrases that it has, or nothing.
    std::string_view find(std::string_view phrases) const;
    /// Drops a last word that adds nothing, such as "layer". False if there is none.
    bool drop_filler();
    /// Drops the first word. False if that would leave none.
    bool drop_first();
    bool empty() const { return words_.empty(); }

private:
    bool matches(std::size_t first, bool to_end, std::string_view phrase) const;

    std::vector<std::string> words_;
};

/// What a name speaks of.
enum class Topic : std::uint8_t {
    unknown,
    meaning,    ///< That of `Hint::meaning`.
    collision,  ///< Solid, and nothing but: "Colliders".
    platform,   ///< Solid in some games, and one-way in others.
    material,   ///< What a wall may be made of: "dirt".
    backdrop,   ///< Scenery, whatever else the name says: "Background Walls".
    picture,    ///< Scenery as a layer, and unknown as a thing: "Trees".
    water,
    enemy,
    own,  ///< Something that is the game's own, and never terrain: "Sign".
};

struct Hint {
    Topic topic = Topic::unknown;
    Meaning meaning = Meaning::scenery;
    /// It is another game's word for the meaning, such as "coin", and not Hangtime's own.
    bool synonym = false;
    int rank = 0;             ///< Of a spawn or a goal, from 1 to 3 for the surest.
    bool unsure = false;      ///< The word often means something else: a "Star" may be an enemy.
    bool in_passing = false;  ///< It is not the last word: a "WallClock" may be no wall.
};

/// Looks names up, and remembers the answers, as a level repeats few names many times.
class Vocabulary {
public:
    /// For a class, a tag, or the name of an object or layer.
    Hint of(std::string_view name) const;
    /// A property's whole name must match: "isSpike", not "deathSound".
    Hint of_property(std::string_view name) const;
    /// An image's name must end in a plain word for a hazard, goal, ladder, pickup or spring:
    /// "metal_spikes", not "lava_cave".
    Hint of_picture(std::string_view name) const;

private:
    mutable std::unordered_map<std::string, Hint> names_;
    mutable std::unordered_map<std::string, Hint> properties_;
};

inline constexpr Meaning last_meaning = Meaning::zone;
/// The meaning whose whole name this is, in any spelling: "GravityFlip", "Crates", "door 2".
std::optional<Meaning> meaning_named(std::string_view name);

/// How likely an object with this class or name is to be the spawn, from 0 (not at all) to 3.
int spawn_rank(std::string_view name);

/// Whether a body cannot pass through it, from above at least.
constexpr bool blocks(Meaning meaning) {
    return meaning >= Meaning::solid && meaning <= Meaning::slope_down;
}
constexpr bool is_thing(Meaning meaning) {
    return meaning >= Meaning::key;
}
constexpr bool is_terrain(Meaning meaning) {
    return meaning >= Meaning::solid && meaning <= Meaning::goal;
}

}  // namespace hangtime::map
