#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>

#include "io/map/map.hpp"
#include "io/map/names.hpp"
#include "io/reading.hpp"

namespace hangtime::map {

enum class Doubt : std::uint8_t {
    none,
    noted,   ///< Reports mark it: it is most likely the game's own, or warned of in another way.
    warned,  ///< The level may play wrongly, so it is a warning too.
};

/// A meaning, with its reason.
struct Classification {
    Meaning meaning = Meaning::scenery;
    std::string why{};
    Doubt doubt = Doubt::none;
    int rank = 0;  ///< Of several spawns or goals, the highest is used.
    /// It rests on more than Hangtime's own words, so a game may be reading the object itself.
    bool synonym = false;
    MappingKey key{};  ///< The key that changes it, if that is not the one for its name or layer.
    bool mapped = false;
    /// For an object that is a thing, what it is to a bare `Stage`.
    std::optional<Meaning> bare{};
    /// Of a tile's top at its left and right, as shares of its height, if not its meaning's.
    std::optional<Vec2> heights{};
    bool stated = false;  ///< By a map that was saved from a draft.
};

/// The same, with a warning that gives this reason, and this key if there is one.
Classification doubted(Classification is, const std::string& because, MappingKey key = {});

/// What a designer wrote on one object, tile, IntGrid value or layer.
struct Labels {
    std::string_view kind{};
    std::string_view name{};
    std::span<const Property> properties{};
    std::span<const std::string> tags{};
    std::string_view kind_is = "class";  ///< What its editor calls `kind`.
};

Labels labels_of(const Map& map, const Object& object);
Labels labels_of(const Map& map, const TileInfo& tile);

struct Label {
    std::string_view what;
    std::string_view text;

    std::string why() const { return "its " + std::string{what} + " is " + quote(text); }
};

/// Its class, a property that stands for one, its tags and its name, in that order.
std::vector<Label> list_labels(const Labels& labels);

/// What its own labels say of a thing, whatever is around it.
struct Evidence {
    Topic topic = Topic::unknown;
    Classification said{};    ///< With `Topic::meaning`; otherwise only its reason counts.
    bool by_name = false;     ///< Only its name says so, which is often a mere note.
    bool in_passing = false;  ///< As `Hint::in_passing`.
};

Evidence evidence_of(const Labels& labels, const Vocabulary& words);

/// The terrain that properties such as `ladder = true` give. Scenery if they only deny collision.
std::optional<Classification> flagged(std::span<const Property> properties,
                                      const Vocabulary& words = {});

/// What the name of a tile's image or tileset says, for a tile with no label.
Evidence evidence_of_picture(const TileInfo& tile, const Vocabulary& words);

std::string property_reason(const Property& property);

/// "none", "null" and the like.
bool says_nothing(std::string_view value);
bool same_name(std::string_view a, std::string_view b);

inline MappingKey key_for_value(const Property& property) {
    return {"values", property.name + '=' + property.value};
}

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

}  // namespace hangtime::map
