#include "player/random_room.hpp"

#include <cstddef>
#include <string_view>

namespace hangtime::test {
namespace {

class RoomBuilder {
public:
    explicit RoomBuilder(Random& random) : random_{random} {}

    TextRoom build() {
        add_walls();
        const int pieces = random_.integer(3, random_.chance(0.5) ? 9 : 22);
        for (int piece = 0; piece < pieces; ++piece) add_terrain();
        add_spawn();
        if (random_.chance(0.25)) add_spring();
        if (random_.chance(0.5)) add_things();
        return room_;
    }

private:
    void add_walls() {
        const auto width = static_cast<std::size_t>(random_.integer(14, 18));
        const auto height = static_cast<std::size_t>(random_.integer(10, 12));
        room_.rows.assign(height, '#' + std::string(width - 2, '.') + '#');
        room_.rows.front() = room_.rows.back() = std::string(width, '#');
        // Over spikes every jump counts, so most floors have them.
        if (random_.chance(0.65)) room_.rows.back().replace(1, width - 2, width - 2, '^');
    }

    void add_terrain() {
        constexpr std::string_view tiles = "########===^^^/\\H";
        const char tile = tiles[index_below(tiles.size())];
        const RoomCell cell = empty_cell();
        if (tile == '/' || tile == '\\') {
            draw(cell, {}, 1, tile);
            draw({cell.x, cell.y - 1}, {}, 1, '#');
            if (random_.chance(0.6)) draw({cell.x + (tile == '/' ? 1 : -1), cell.y}, {}, 1, '#');
            return;
        }
        const bool upright = tile == 'H' || (tile != '=' && random_.chance(0.3));
        const int length = tile != 'H' && random_.chance(0.5) ? 1 : random_.integer(2, 4);
        draw(cell, upright ? RoomCell{0, 1} : RoomCell{1, 0}, length, tile);
    }

    void add_spawn() {
        const RoomCell cell{random_.integer(1, room_.width() - 2), random_.integer(1, 6)};
        room_.at(cell) = 'P';
        room_.at({cell.x, cell.y - 1}) = '#';
        room_.at({cell.x, cell.y + 1}) = ' ';  // Kept clear, for a hero taller than a tile.
    }

    void add_spring() { define(ground_cell(), 's', "spring height=" + number(3, 7)); }

    void add_things() {
        const int kinds = random_.integer(1, 7);
        if ((kinds & 1) != 0) add_platform();
        if ((kinds & 2) != 0) add_door();
        if ((kinds & 4) != 0) add_crates();
    }

    void add_platform() {
        const RoomCell cell = empty_cell();
        draw(cell, {1, 0}, random_.integer(1, 3), '-');
        const std::string speed = " speed=" + number(1, 5);
        define(cell, '-', "moving_platform path=@a" + speed + " wait=" + number(0, 1));
        define(empty_cell(), 'a', "marker");
    }

    /// The door fills the gaps of one column, so there is seldom a way round.
    void add_door() {
        const RoomCell cell = empty_cell();
        draw({cell.x, 1}, {0, 1}, room_.height() - 2, 'D');
        define(cell, 'D', random_.chance(0.15) ? "door flag=red inverted=true" : "door flag=red");
        if (random_.chance(0.4)) return define(empty_cell(), 'k', "key flag=red");
        const std::string seconds = random_.chance(0.5) ? "0" : number(1, 3);
        define(ground_cell(), 'w', "switch flag=red seconds=" + seconds);
    }

    void add_crates() {
        define(ground_cell(), 'c', "crate");
        if (random_.chance(0.3)) room_.at(ground_cell()) = 'c';
    }

    void define(RoomCell cell, char letter, const std::string& meaning) {
        room_.at(cell) = letter;
        room_.legend += letter + (" = " + meaning) + '\n';
    }

    /// Fills only the cells that are empty.
    void draw(RoomCell cell, RoomCell step, int length, char tile) {
        for (; length > 0 && cell.x < room_.width() && cell.y < room_.height(); --length) {
            if (room_.at(cell) == '.') room_.at(cell) = tile;
            cell = {cell.x + step.x, cell.y + step.y};
        }
    }

    RoomCell empty_cell() {
        const std::vector<RoomCell> cells = room_.empty_cells();
        return cells[index_below(cells.size())];
    }

    /// An empty cell on a solid one, unless those are very rare.
    RoomCell ground_cell() {
        RoomCell cell = empty_cell();
        for (int tries = 0; tries < 100 && room_.at({cell.x, cell.y - 1}) != '#'; ++tries)
            cell = empty_cell();
        return cell;
    }

    std::size_t index_below(std::size_t size) { return random_.next() % size; }
    std::string number(int min, int max) { return std::to_string(random_.integer(min, max)); }

    Random& random_;
    TextRoom room_;
};

}  // namespace

char& TextRoom::at(RoomCell cell) {
    return rows[static_cast<std::size_t>(height() - 1 - cell.y)][static_cast<std::size_t>(cell.x)];
}

std::vector<RoomCell> TextRoom::empty_cells() const {
    std::vector<RoomCell> cells;
    for (int y = 0; y < height(); ++y) {
        const std::string& row = rows[static_cast<std::size_t>(height() - 1 - y)];
        for (int x = 0; x < width(); ++x) {
            if (row[static_cast<std::size_t>(x)] == '.') cells.push_back({x, y});
        }
    }
    return cells;
}

TextRoom TextRoom::with_goal(RoomCell cell) const {
    TextRoom room = *this;
    room.at(cell) = 'G';
    return room;
}

std::string TextRoom::text() const {
    std::string all;
    for (const std::string& row : rows) all += row + '\n';
    return legend.empty() ? all : all + "\n[legend]\n" + legend;
}

TextRoom random_room(Random& random) {
    return RoomBuilder{random}.build();
}

}  // namespace hangtime::test
