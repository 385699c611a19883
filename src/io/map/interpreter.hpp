#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "io/map/map.hpp"
#include "io/map/mapping.hpp"
#include "io/map/names.hpp"

namespace hangtime::map {

/// What a layer's name, and the other layers, imply for its tiles and objects.
struct Role {
    std::optional<Classification> suggests{};  ///< For a tile or object with no label of its own.
    bool scenery = false;  ///< No terrain comes from it, however that is marked.
    /// Set, to the reason, if nothing in it blocks because another layer does that job.
    std::optional<std::string> no_solids{};
    /// Its tile objects are marked one by one with `bodyType`, so those with none are pictures.
    bool marks_bodies = false;
    /// IntGrid values under which its tiles are never tagged as solid, though they are elsewhere.
    std::set<std::uint32_t> untagged_values{};
    bool mapped = false;  ///< The mapping gives its meaning.
};

/// Decides what each tile and object of a map means. The map and mapping must outlive it.
class Interpreter {
public:
    Interpreter(const Map& map, const LevelMapping& mapping, bool guess_ground = true);

    Classification of_tile(std::size_t layer, std::uint32_t tile) const;
    /// What it is to a bare `Stage`, unless the mapping makes it a thing.
    Classification of_object(std::size_t layer, const Object& object) const;
    /// What it is to the stock game, given what `of_object` says.
    Classification in_play(std::size_t layer, const Object& object, Classification bare) const;
    /// Whether the whole layer is a backdrop or decoration.
    bool is_scenery(std::size_t layer) const { return roles_[layer].scenery; }

    bool marks_ground() const { return guess_ == Guess::none && any_solid(); }

    /// The fallback that was used, and the mapping's names that match nothing.
    Warnings warnings() const;

private:
    /// Fallbacks for a map with nothing marked solid, tried in order.
    enum class Guess : std::uint8_t { none, shaped_tiles, all_tiles, plain_objects, nothing };

    Classification in_layer(std::size_t layer, std::optional<Classification> own,
                            bool guessed_solid) const;
    bool is_deadly_water(std::size_t layer, std::uint32_t tile) const;
    bool any_solid() const;

    const Map& map_;
    const LevelMapping& mapping_;
    std::vector<Role> roles_;
    std::vector<std::optional<Classification>> mapped_tiles_;
    std::vector<std::optional<Classification>> marked_tiles_;
    Guess guess_ = Guess::none;
};

}  // namespace hangtime::map
