#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <hangtime/stage/level.hpp>

#include "io/map/mapping.hpp"

namespace hangtime::map {

/// A meaning, and the reason that a report gives for it.
struct Reading {
    Meaning meaning = Meaning::scenery;
    std::string why{};
    int spawn_rank = 0;  ///< Of several spawns, the highest is used.
};

/// What a designer wrote on one object, tile, IntGrid value or layer.
struct Labels {
    std::string_view kind{};
    std::string_view name{};
    std::span<const Property> properties{};
    std::span<const std::string> tags{};
    std::string_view kind_is = "class";  ///< What its editor calls `kind`.
};

/// What the mapping's `entries` say of a thing with one of these names.
std::optional<Reading> mapped(std::span<const NamedMeaning> entries, const Labels& labels);
/// What its flags say, such as `ladder = true`. Scenery if they only deny that it is solid.
std::optional<Reading> flagged(std::span<const Property> properties);
/// What its labels say, the most specific first; nothing if they leave that to its layer.
std::optional<Reading> marked(const Labels& labels);

/// Whether its value is what a designer typed, and not an id, a path or a colour.
constexpr bool is_literal(const Property& property) {
    return property.type == PropertyType::text || property.type == PropertyType::boolean ||
           property.type == PropertyType::number;
}

/// A name in quotes for a message, cut short if it is long.
std::string quoted_name(std::string_view name);

/// Whether a body cannot pass through it, from above at least.
constexpr bool blocks(Meaning meaning) {
    return meaning >= Meaning::solid && meaning <= Meaning::slope_down;
}
constexpr bool is_terrain(Meaning meaning) {
    return meaning >= Meaning::solid && meaning <= Meaning::goal;
}

}  // namespace hangtime::map
