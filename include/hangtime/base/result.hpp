#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/base/library.hpp>

namespace hangtime {

/// Something wrong with data that came from outside: where it is, and what would be right.
struct Problem {
    std::string message{};
    std::string file{};  ///< Empty if it came from no file.
    int line = 0;        ///< Counted from 1; 0 if there is none.
    std::string key{};   ///< The setting concerned, if there is one.
    /// Of a warning: something that may decide play was not read, so a check must not pass.
    bool unread = false;
};

/// "tuning.toml:4: jump.height: ...", without the parts that are empty.
HANGTIME_API std::string to_string(const Problem& problem);

/// Problems that did not stop the work.
using Warnings = std::vector<Problem>;

/// Called for a failed assert, with the condition and its place, and before any other abort. It may
/// log, break into a debugger, throw or exit. If it returns, the program aborts.
using AssertHook = void (*)(const Problem& problem);

/// Replaces the hook, for all threads, and returns the old one. Null restores the default, which
/// prints the problem.
HANGTIME_API AssertHook set_assert_hook(AssertHook hook);

/// Calls the assert hook and aborts. This is for a programmer's mistakes, never for bad data.
[[noreturn]] HANGTIME_API void abort_with(const Problem& problem);

namespace detail {

inline Problem in_file(Problem problem, std::string_view file) {
    problem.file = file;
    return problem;
}

[[noreturn]] HANGTIME_API void assert_failed(const char* condition, const char* file, int line);

}  // namespace detail

/// Checks an invariant, unless NDEBUG is defined. It is an expression, as `assert` is.
#ifdef NDEBUG
#define HANGTIME_ASSERT(...) static_cast<void>(false && static_cast<bool>(__VA_ARGS__))
#else
#define HANGTIME_ASSERT(...)        \
    (static_cast<bool>(__VA_ARGS__) \
         ? void()                   \
         : ::hangtime::detail::assert_failed(#__VA_ARGS__, __FILE__, __LINE__))
#endif

/// A value, or the problem that prevented it. `Result<>` has no value: `return {};` is success.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : value_{std::move(value)} {}
    Result(Problem problem) : problem_{std::move(problem)} {}

    bool ok() const { return value_.has_value(); }
    explicit operator bool() const { return ok(); }
    const Problem& error() const { return problem_; }

    /// Aborts with the problem's text if there is no value.
    const T& value() const& { return check(), *value_; }
    T& value() & { return check(), *value_; }
    T value() && { return check(), std::move(*value_); }
    const T& operator*() const& { return value(); }
    T& operator*() & { return value(); }
    const T* operator->() const { return &value(); }
    T* operator->() { return &value(); }

private:
    void check() const {
        if (!ok()) abort_with(problem_);
    }

    std::optional<T> value_;
    Problem problem_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Problem problem) : problem_{std::move(problem)}, ok_{false} {}

    bool ok() const { return ok_; }
    explicit operator bool() const { return ok_; }
    const Problem& error() const { return problem_; }

    /// Aborts with the problem's text if there was one.
    void value() const {
        if (!ok_) abort_with(problem_);
    }

private:
    Problem problem_;
    bool ok_ = true;
};

}  // namespace hangtime
