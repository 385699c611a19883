#include <optional>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {
namespace {

/// The first free spot on the ground from the left, with head room; failing that, the centre.
Vec2 guess_spawn(const TileMap& tiles) {
    for (int x = 0; x < tiles.width(); ++x) {
        for (int y = 1; y < tiles.height(); ++y) {
            const Tile below = tiles.at(x, y - 1);
            const bool ground = below == Tile::solid || below == Tile::one_way;
            if (ground && tiles.at(x, y) == Tile::empty) return {x + 0.5, y + 0.0};
        }
    }
    return {tiles.width() / 2.0, tiles.height() / 2.0};
}

}  // namespace

Result<Level> Level::from_rows(std::initializer_list<std::string_view> rows) {
    return from_rows(std::span{rows.begin(), rows.size()});
}

Result<Level> Level::from_rows(std::span<const std::string_view> rows) {
    Result<TileMap> tiles = TileMap::from_rows(rows);
    if (!tiles) return tiles.error();
    Level level{std::move(tiles).value()};
    level.size = {level.tiles.width() + 0.0, level.tiles.height() + 0.0};

    std::optional<Vec2> spawn;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::size_t column = rows[row].find_first_of("Pp");
        if (column == std::string_view::npos) continue;
        if ((spawn || column != rows[row].find_last_of("Pp")) && level.warnings.empty()) {
            level.warnings.push_back(
                {.message = "there is more than one spawn (P); the first is used",
                 .line = static_cast<int>(row + 1)});
        }
        if (!spawn)
            spawn = {static_cast<double>(column) + 0.5, static_cast<double>(rows.size() - 1 - row)};
    }
    level.spawn = spawn ? *spawn : guess_spawn(level.tiles);
    if (!spawn) {
        level.warnings.push_back({"there is no spawn (P); starting at " +
                                  format_number(level.spawn.x) + ", " +
                                  format_number(level.spawn.y)});
    }
    return level;
}

}  // namespace hangtime
