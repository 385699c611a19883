#include <cstdio>
#include <cstdlib>

#include <hangtime/base/result.hpp>

namespace hangtime {

std::string to_string(const Problem& problem) {
    std::string text = problem.file;
    if (problem.line > 0) text += (text.empty() ? "line " : ":") + std::to_string(problem.line);
    if (!text.empty()) text += ": ";
    if (!problem.key.empty()) text += problem.key + ": ";
    return text + problem.message;
}

void abort_with(const Problem& problem) {
    std::fprintf(stderr, "hangtime: %s\n", to_string(problem).c_str());
    std::abort();
}

}  // namespace hangtime
