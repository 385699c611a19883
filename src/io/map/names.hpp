#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>

#include "io/map/mapping.hpp"
#include "io/reading.hpp"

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
/// Goal, checkpoint, pickup, spring, camera room or moving platform.
std::optional<Meaning> object_type_in(const Words& name);

inline constexpr Meaning last_meaning = Meaning::zone;
/// The meaning whose whole name this is, in any spelling: "GravityFlip", "Crates", "door 2".
std::optional<Meaning> meaning_named(std::string_view name);

bool names_scenery(const Words& name);
/// Whether a layer of this name is only for collision.
bool names_collision(const Words& name);
/// Whether it names something that is never terrain, in any layer: a coin, an enemy.
bool names_actor(const Words& name);

/// How likely an object with this class or name is to be the spawn, from 0 (not at all) to 3.
int spawn_rank(std::string_view name);

/// A meaning, and the reason that a report gives for it.
struct Classification {
    Meaning meaning = Meaning::scenery;
    std::string why{};
    int spawn_rank = 0;     ///< Of several spawns, the highest is used.
    bool doubtful = false;  ///< It is water that is taken for a hazard.
};

/// What a designer wrote on one object, tile, IntGrid value or layer.
struct Labels {
    std::string_view kind{};
    std::string_view name{};
    std::span<const Property> properties{};
    std::span<const std::string> tags{};
    std::string_view kind_is = "class";  ///< What its editor calls `kind`.
};

/// The meaning that the mapping's `entries` give to one of these labels.
std::optional<Classification> mapped(std::span<const NamedMeaning> entries, const Labels& labels);
/// The meaning from its boolean properties, such as `ladder = true`. Scenery if they only deny that
/// it is solid.
std::optional<Classification> flagged(std::span<const Property> properties);
/// The meaning from its labels, the most specific first; nothing if they leave that to its layer.
std::optional<Classification> marked(const Labels& labels);

/// The thing that its class names. With no class, a `type` property or a tag serves, and if
/// `by_name` its name.
std::optional<Classification> marked_as_thing(const Labels& labels, bool by_name);
/// Whether a label has the word "water".
bool marked_as_water(const Labels& labels);
/// Whether it has a `path`.
bool has_path(std::span<const Property> properties);
/// Whether it has a `path`, or a `dx` or `dy` that is not 0.
bool has_motion(std::span<const Property> properties);

/// Tiled writes 0 for a reference that is not set.
inline bool is_reference(const Property& property) {
    return property.type == PropertyType::object && !property.value.empty() &&
           property.value != "0";
}

/// Adds the id of each object that these refer to.
inline void add_targets(std::span<const Property> properties,
                        std::unordered_set<std::string>& ids) {
    for (const Property& property : properties) {
        if (is_reference(property)) ids.insert(property.value);
    }
}

/// Whether its value is what a designer typed, and not an id, a path or a colour.
constexpr bool is_literal(const Property& property) {
    return property.type == PropertyType::text || property.type == PropertyType::boolean ||
           property.type == PropertyType::number;
}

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
