#pragma once

// A coroutine that runs in short steps, so that a long check can stop and go on with no thread.
// It ends a step with `co_await Pause{}`, and runs another with `co_await task`.

#include <functional>
#include <optional>
#include <utility>

// Debian's Emscripten has only the draft of this header.
#if __has_include(<coroutine>)
#include <coroutine>
#else
#include <experimental/coroutine>
#pragma clang diagnostic ignored "-Wdeprecated-experimental-coroutine"
#endif

namespace hangtime::detail::progress {

#if __has_include(<coroutine>)
namespace coroutines = std;
#else
namespace coroutines = std::experimental;
#endif

using Pause = coroutines::suspend_always;

template <class T>
struct TaskValue {
    void return_value(T result) { value.emplace(std::move(result)); }
    T take() { return std::move(*value); }

    std::optional<T> value;
};

template <>
struct TaskValue<void> {
    void return_void() {}
    void take() {}
};

/// It starts at the first `advance`, so what its reference parameters name must outlive it.
template <class T = void>
class [[nodiscard]] Task {
public:
    struct Promise : TaskValue<T> {
        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        Pause initial_suspend() noexcept { return {}; }
        Pause final_suspend() noexcept { return {}; }
        /// What a game's step or a caller's function throws goes on to the caller.
        void unhandled_exception() {
#ifdef __cpp_exceptions
            throw;
#endif
        }

        std::function<bool()> awaited;  ///< Advances the task that this one waits for.
    };
    using promise_type = Promise;

    Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (handle_) handle_.destroy();
    }

    /// Takes one step. Returns whether it has finished.
    bool advance() {
        if (handle_.done()) return true;
        std::function<bool()>& awaited = handle_.promise().awaited;
        if (awaited && !awaited()) return false;
        awaited = nullptr;
        handle_.resume();
        return handle_.done();
    }

    bool await_ready() {
        return advance();
    }
    template <class Outer>
    void await_suspend(coroutines::coroutine_handle<Outer> outer) {
        outer.promise().awaited = [this] { return advance(); };
    }
    T await_resume() {
        return handle_.promise().take();
    }

private:
    using Handle = coroutines::coroutine_handle<Promise>;

    explicit Task(Handle handle) : handle_{handle} {}

    Handle handle_;
};

}  // namespace hangtime::detail::progress
