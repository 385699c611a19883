#include "menus/page.hpp"

#include <cmath>
#include <limits>

namespace demo {

std::size_t neighbour(const MenuPage& page, std::size_t from, hangtime::Vec2 direction) {
    constexpr double way_round = 10'000;
    std::size_t nearest = from;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < page.items.size(); ++index) {
        const hangtime::Vec2 offset =
            page.items[index].box.center() - page.items[from].box.center();
        const double ahead = dot(offset, direction);
        const double aside = std::abs(cross(offset, direction));
        // Sideways stays in its row; up and down go to the next row, wherever its items are.
        if (std::abs(ahead) < 1 || (direction.x != 0 && aside > 1)) continue;
        const double cost = (ahead > 0 ? ahead : way_round + ahead) + aside / 100;
        if (cost >= least) continue;
        least = cost;
        nearest = index;
    }
    return nearest;
}

}  // namespace demo
