#include <algorithm>

#include <hangtime/paper/stroke.hpp>

namespace hangtime::paper {

void StrokeQueue::add(Vec2 point) {
    if (down_ && point == last_) return;
    waiting_.push_back({point, down_});
    last_ = point;
    down_ = true;
}

std::vector<Vec2> StrokeQueue::take(std::size_t most) {
    if (waiting_.empty()) return {};
    std::vector<Vec2> batch = waiting_.front().joined ? tail_ : std::vector<Vec2>{};
    std::size_t taken = 0;
    do {
        batch.push_back(waiting_.front().place);
        waiting_.pop_front();
    } while (++taken < most && !waiting_.empty() && waiting_.front().joined);
    tail_.assign(batch.end() - (batch.size() > 1 ? 2 : 1), batch.end());
    return batch;
}

}  // namespace hangtime::paper
