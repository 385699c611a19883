#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "sim/survey.hpp"

namespace demo {

/// Takes one survey at a time on a thread of its own. Call it from one thread.
///
/// There is no lock for a frame to wait on. `question_` and `answer_` belong to the worker while
/// `busy_` is set and to the caller while it is clear, and only their owner changes `busy_`.
class Surveyor {
public:
    enum class Priority { low, normal };

    explicit Surveyor(Priority priority);
    Surveyor(const Surveyor&) = delete;
    Surveyor& operator=(const Surveyor&) = delete;
    ~Surveyor();

    /// Does nothing, and returns false, while the last survey is running or winding down.
    bool try_start(const hangtime::Stage& stage);
    /// The survey that was last started will never be handed over.
    void cancel() { cancelled_ = true; }
    /// Hands a finished survey over, once.
    std::optional<Survey> take();
    /// The only call that blocks, besides the destructor.
    void wait() const { busy_.wait(true); }

private:
    void hand_to_worker(std::optional<hangtime::Stage> question);
    void work(Priority priority);

    std::optional<hangtime::Stage> question_;  ///< With none, the worker ends.
    std::optional<Survey> answer_;
    std::atomic<bool> busy_ = false;
    std::atomic<bool> cancelled_ = false;
    std::thread worker_;  ///< Last, as it uses the rest.
};

}  // namespace demo
