#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/base/box.hpp>

namespace hangtime {

namespace detail::search {
class Explorer;
class Guide;
}  // namespace detail::search

/// Where the middle of the body got to in a search, cell by cell.
class ReachMap {
public:
    enum class Mark : std::uint8_t {
        reached,
        stood,  ///< With its feet on the ground.
        trap,   ///< Stood, with no way on to the goal, back to the start, or to a death.
    };

    ReachMap() = default;
    bool has(Vec2 point, Mark mark) const {
        const auto cell = cell_at(point);
        return cell && (marks_[*cell] & bit(mark)) != 0;
    }
    /// The cells with that mark, joined along each row.
    std::vector<Box> boxes(Mark mark) const;

private:
    friend class detail::search::Explorer;
    friend class detail::search::Guide;

    /// Cells are one tile wide, or as many as keep their number within `most_cells`.
    explicit ReachMap(const Box& area, std::size_t most_cells = std::size_t{1} << 21);

    void mark(Vec2 point, Mark mark) {
        if (const auto cell = cell_at(point)) marks_[*cell] |= bit(mark);
    }
    std::size_t columns() const { return columns_; }
    std::size_t size() const { return marks_.size(); }
    /// Cells count row by row from the bottom left.
    std::optional<std::size_t> cell_at(Vec2 point) const;
    Box bounds_of(std::size_t cell) const;

    static std::uint8_t bit(Mark mark) {
        return static_cast<std::uint8_t>(1U << static_cast<unsigned>(mark));
    }

    Box area_{};
    double side_ = 1;
    std::size_t columns_ = 0;
    std::vector<std::uint8_t> marks_;
};

}  // namespace hangtime
