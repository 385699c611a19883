#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include <hangtime/base/geometry.hpp>

namespace hangtime::paper {

/// Holds a blade's points until they are cut, so that a slow frame drops none.
///
///     queue.add(mouse);  // on every motion event, and `lift` when the button comes up
///     for (auto batch = queue.take(); !batch.empty(); batch = queue.take())
///         for (Sheet& sheet : sheets) sheet.cut(batch);
class HANGTIME_API StrokeQueue {
public:
    void add(Vec2 point);
    /// Ends the stroke: the next point is not joined to the last.
    void lift() { down_ = false; }

    /// Up to `most` new points of one stroke, after the last two that were taken from it. That
    /// overlap leaves no gap and no sliver between batches. Empty if nothing is waiting.
    std::vector<Vec2> take(std::size_t most = 32);
    bool empty() const { return waiting_.empty(); }

private:
    struct Point {
        Vec2 place;
        bool joined;
    };

    std::deque<Point> waiting_;
    std::vector<Vec2> tail_;
    Vec2 last_{};
    bool down_ = false;
};

}  // namespace hangtime::paper
