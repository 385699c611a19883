#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <hangtime/io/level_file.hpp>

#include "io/map/interpreter.hpp"
#include "io/map/links.hpp"

namespace hangtime::detail {

/// Where each tile and object of a level is, for `inspect`.
struct LevelIndex {
    struct Entry {
        std::size_t decision = 0;  ///< An index in `LevelFile::decisions`.
        MappingKey own_key{};
    };
    struct PlacedTile {
        Box bounds{};
        std::size_t entry = 0;
    };
    struct Outline {
        Shape shape{};
        std::size_t entry = 0;
    };
    struct Layer {
        Vec2 origin{};
        Vec2 step{};  ///< Tiles to the next column and row.
        std::vector<map::Cell> cells{};
        /// By `Cell::tile`, with the cells that it covers counted from its own.
        std::map<std::uint32_t, PlacedTile> tiles{};
        std::vector<Outline> objects{};
    };

    std::vector<Entry> entries{};
    std::vector<Layer> layers{};  ///< From the back to the front.
};

}  // namespace hangtime::detail

namespace hangtime::map {

/// Fills in the file's `layers` and `decisions`, and its `index` if asked. Returns the decisions
/// that need a warning. `objects` are those of all layers, in order.
std::vector<Decision> write_report(LevelFile& file, const Map& map, const Interpreter& interpreter,
                                   std::span<const PlacedObject> objects, const Scale& scale,
                                   bool with_index);

}  // namespace hangtime::map
