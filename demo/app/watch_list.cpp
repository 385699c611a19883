#include "app/watch_list.hpp"

#include <algorithm>
#include <set>

namespace demo {

void WatchList::add(const std::filesystem::path& path) {
    if (std::none_of(watchers_.begin(), watchers_.end(),
                     [&](const hangtime::FileWatcher& known) { return known.path() == path; }))
        watchers_.emplace_back(path);
}

void WatchList::assign(std::span<const std::filesystem::path> paths) {
    std::set<std::filesystem::path> wanted{paths.begin(), paths.end()};
    std::erase_if(watchers_, [&](const hangtime::FileWatcher& known) {
        return wanted.erase(known.path()) == 0;
    });
    for (const std::filesystem::path& path : wanted) watchers_.emplace_back(path);
}

bool WatchList::poll(double elapsed_seconds) {
    constexpr std::size_t per_frame = 16;
    const std::size_t turns = watchers_.size() / per_frame + 1;
    turn_ = (turn_ + 1) % turns;
    bool changed = false;
    for (std::size_t index = turn_; index < watchers_.size(); index += turns)
        changed |= watchers_[index].poll(elapsed_seconds * static_cast<double>(turns));
    return changed;
}

}  // namespace demo
