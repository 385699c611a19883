#include "workers.hpp"

#include <algorithm>

namespace hangtime::cli {

Workers::~Workers() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 0) return;
    Loop loop{task, count};
    std::unique_lock lock{mutex_};
    loops_.push_back(&loop);
    if (count - 1 > idle_) start_threads(count - 1 - idle_);
    changed_.notify_all();
    // While it waits it helps only newer loops. An older one's task may be a whole level, which
    // would hold this loop up.
    const auto own = [&] { return std::find(loops_.begin(), loops_.end(), &loop); };
    while (loop.next < loop.count || loop.running > 0) {
        if (!run_one(lock, own())) changed_.wait(lock);
    }
    loops_.erase(own());
    if (loop.error) std::rethrow_exception(loop.error);
}

void Workers::start_threads(std::size_t wanted) {
    try {
        for (; wanted > 0 && threads_.size() < max_threads_; --wanted)
            threads_.emplace_back([this] { serve(); });
    } catch (const std::exception&) {
        max_threads_ = threads_.size();  // No more can start, so these take all the work.
    }
}

void Workers::serve() {
    std::unique_lock lock{mutex_};
    while (!closing_) {
        if (run_one(lock, loops_.begin())) continue;
        ++idle_;
        changed_.wait(lock);
        --idle_;
    }
}

bool Workers::run_one(std::unique_lock<std::mutex>& lock, std::vector<Loop*>::iterator first) {
    const auto open = std::find_if(first, loops_.end(),
                                   [](const Loop* loop) { return loop->next < loop->count; });
    if (open == loops_.end()) return false;
    Loop& loop = **open;
    const std::size_t index = loop.next++;
    ++loop.running;
    lock.unlock();
    std::exception_ptr error;
    try {
        loop.task(index);
    } catch (...) {
        error = std::current_exception();
    }
    lock.lock();
    if (error) {
        loop.error = error;
        loop.next = loop.count;
    }
    if (--loop.running == 0 && loop.next == loop.count) changed_.notify_all();
    return true;
}

}  // namespace hangtime::cli
