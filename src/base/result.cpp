#include <atomic>
#include <cstdio>
#include <cstdlib>

#include <hangtime/base/result.hpp>

namespace hangtime {
namespace {

std::atomic<AssertHook> assert_hook{nullptr};

}  // namespace

std::string to_string(const Problem& problem) {
    std::string text = problem.file;
    if (problem.line > 0) text += (text.empty() ? "line " : ":") + std::to_string(problem.line);
    if (!text.empty()) text += ": ";
    if (!problem.key.empty()) text += problem.key + ": ";
    return text + problem.message;
}

AssertHook set_assert_hook(AssertHook hook) {
    return assert_hook.exchange(hook);
}

void abort_with(const Problem& problem) {
    if (const AssertHook hook = assert_hook.load())
        hook(problem);
    else
        std::fprintf(stderr, "hangtime: %s\n", to_string(problem).c_str());
    std::abort();
}

void detail::assert_failed(const char* condition, const char* file, int line) {
    abort_with({std::string{"assertion failed: "} + condition, file, line});
}

}  // namespace hangtime
