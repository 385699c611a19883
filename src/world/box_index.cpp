#include <algorithm>
#include <numeric>
#include <utility>

#include <hangtime/world/box_index.hpp>

namespace hangtime {

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    if (boxes.empty()) return;
    std::vector<std::uint32_t> members(boxes.size());
    std::iota(members.begin(), members.end(), 0U);
    nodes_.reserve(2 * boxes.size());
    add(boxes, members);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the members
void BoxIndex::add(std::span<const Box> boxes, std::span<std::uint32_t> members) {
    Box bounds = boxes[members[0]];
    for (const std::uint32_t member : members) bounds = bounds.joined(boxes[member]);
    const std::size_t node = nodes_.size();
    nodes_.push_back({bounds, 0, members[0]});
    if (members.size() > 1) {
        const bool wide = bounds.size().x >= bounds.size().y;
        // Ties go by index, so that each half is the same set with any standard library.
        const auto place = [&](std::uint32_t member) {
            const Vec2 middle = boxes[member].center();
            return std::pair{wide ? middle.x : middle.y, member};
        };
        const std::size_t half = members.size() / 2;
        std::nth_element(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(half),
                         members.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return place(a) < place(b); });
        add(boxes, members.first(half));
        add(boxes, members.subspan(half));
    }
    nodes_[node].end = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace hangtime
