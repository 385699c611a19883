#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <thread>
#include <type_traits>

#include "platform/page.hpp"
#include "sim/survey.hpp"

namespace demo {

/// Runs one survey at a time on a thread of its own. Call it from one thread.
///
/// There is no lock for a frame to wait on. `request_` and `result_` belong to the worker while
/// `busy_` is set and to the caller while it is clear, and only their owner changes `busy_`.
class SurveyThread {
public:
    enum class Priority { low, normal };

    explicit SurveyThread(Priority priority);
    SurveyThread(const SurveyThread&) = delete;
    SurveyThread& operator=(const SurveyThread&) = delete;
    ~SurveyThread();

    /// Does nothing, and returns false, while the last survey is running or winding down.
    bool try_start(const hangtime::Adventure& game);
    /// The survey that was last started will never be handed over.
    void cancel() { cancelled_ = true; }
    /// Hands a finished survey over, once.
    std::optional<Survey> take();
    /// The only call that blocks, besides the destructor.
    void wait() const { busy_.wait(true); }

private:
    void hand_to_worker(std::optional<hangtime::Adventure> request);
    void work(Priority priority);

    std::optional<hangtime::Adventure> request_;  ///< With none, the worker ends.
    std::optional<Survey> result_;
    std::atomic<bool> busy_ = false;
    std::atomic<bool> cancelled_ = false;
    std::thread worker_;  ///< Last, as it uses the rest.
};

/// The same with no thread, as a page from a plain host has none. Each `take` works for a while.
class SurveySlices {
public:
    explicit SurveySlices(SurveyThread::Priority /*priority*/) {}
    SurveySlices(const SurveySlices&) = delete;
    SurveySlices& operator=(const SurveySlices&) = delete;

    bool try_start(const hangtime::Adventure& game);
    void cancel() { surveyor_.reset(); }
    std::optional<Survey> take();
    void wait() const {}

private:
    std::optional<Surveyor> surveyor_;
    std::chrono::steady_clock::time_point slice_began_;
};

/// Keeps a survey up to date with the game that is in play.
class Reach {
public:
    /// Off screen `update` waits for each survey, so that a run is the same every time.
    explicit Reach(bool off_screen);

    /// Call it every frame. Returns true if the game is a new one, which outdates the survey.
    bool follow(const hangtime::Adventure& game);
    /// Call it next. It searches only while a survey is wanted. Returns true if one has just come.
    bool update(bool wanted);
    /// For another level, where the old survey would mean nothing.
    void forget() { survey_.reset(); }

    /// The newest, which may be outdated. Null if there is none.
    const Survey* survey() const { return survey_ ? &*survey_ : nullptr; }
    bool current() const { return progress_ == Progress::done; }
    /// One line, for the player.
    std::string status() const;

private:
    enum class Progress { outdated, searching, done };

    bool off_screen_;
    std::conditional_t<in_browser, SurveySlices, SurveyThread> worker_;
    std::optional<hangtime::Adventure> game_;
    std::optional<Survey> survey_;
    Progress progress_ = Progress::outdated;
};

}  // namespace demo
