#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/map/mapping.hpp"
#include "io/map/roles.hpp"

namespace hangtime::map {

/// Decides what each tile and object of a map means. The map and mapping must outlive it.
class Interpreter {
public:
    Interpreter(const Map& map, const LevelMapping& mapping);

    Reading of_tile(std::size_t layer, std::uint32_t tile) const;
    Reading of_object(std::size_t layer, const Object& object) const;

    /// What had to be assumed, and the mapping's names that match nothing.
    Warnings warnings() const;

private:
    /// What is taken as solid, each only if all before it left nothing solid.
    enum class Guess : std::uint8_t { none, shaped_tiles, all_tiles, plain_objects, nothing };

    Reading in_layer(std::size_t layer, std::optional<Reading> own, bool guessed_solid) const;
    bool any_solid() const;

    const Map& map_;
    const LevelMapping& mapping_;
    std::vector<Role> roles_;
    std::vector<std::optional<Reading>> mapped_tiles_;
    std::vector<std::optional<Reading>> marked_tiles_;
    Guess guess_ = Guess::none;
};

}  // namespace hangtime::map
