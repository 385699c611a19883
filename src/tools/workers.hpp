#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hangtime::cli {

/// Threads that are shared by loops at any depth: those that have no level left to check help with
/// the searches of the others. A thread starts when there is first work for it.
class Workers {
public:
    /// `jobs` counts the calling thread.
    explicit Workers(std::size_t jobs) : max_threads_{jobs > 0 ? jobs - 1 : 0} {}
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// A `ParallelFor`, which a task may call too. If a task throws, those that have not begun are
    /// dropped, and this throws the same.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

private:
    struct Loop {
        const std::function<void(std::size_t)>& task;
        std::size_t count = 0;
        std::size_t next = 0;
        std::size_t running = 0;
        std::exception_ptr error{};
    };

    void start_threads(std::size_t wanted);
    void serve();
    /// Runs a task of the oldest loop that has one, from `first` on. False if none has.
    bool run_one(std::unique_lock<std::mutex>& lock, std::vector<Loop*>::iterator first);

    std::size_t max_threads_;
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Loop*> loops_;  ///< Oldest first.
    std::size_t idle_ = 0;
    bool closing_ = false;
};

}  // namespace hangtime::cli
