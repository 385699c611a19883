#include "io/map/blocks.hpp"

#include <algorithm>
#include <unordered_map>

namespace hangtime::map {

std::vector<Box> merge_cells(std::vector<std::pair<std::int32_t, std::int32_t>> cells,
                             Joins joins) {
    if (!std::is_sorted(cells.begin(), cells.end())) std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());

    std::vector<Box> boxes;
    std::unordered_map<std::int32_t, std::size_t> last_from_column;
    for (std::size_t i = 0; i < cells.size();) {
        const auto [row, column] = cells[i];
        Box run{{1.0 * column, 1.0 * row}, {column + 1.0, row + 1.0}};
        while (++i < cells.size() && joins.across && cells[i].first == row &&
               cells[i].second == run.max.x)
            run.max.x += 1;

        std::size_t& above = last_from_column.try_emplace(column, boxes.size()).first->second;
        if (joins.down && above < boxes.size() && boxes[above].max == Vec2{run.max.x, run.min.y}) {
            boxes[above].max = run.max;
        } else {
            above = boxes.size();
            boxes.push_back(run);
        }
    }
    return boxes;
}

}  // namespace hangtime::map
