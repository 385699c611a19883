#include "progress.hpp"

#include <cstdio>
#include <filesystem>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hangtime::cli {

ProgressLine::ProgressLine(std::size_t levels)
    : levels_{levels}, terminal_{isatty(fileno(stderr)) != 0} {}

ProgressLine::~ProgressLine() {
    if (terminal_) std::fprintf(stderr, "\r%79s\r", "");
}

void ProgressLine::show(std::string_view title, std::string_view doing) {
    if (!terminal_) return;
    const std::scoped_lock lock{mutex_};
    const auto now = std::chrono::steady_clock::now();
    if (now < next_showing_) return;
    next_showing_ = now + std::chrono::milliseconds{100};
    const std::string name = printable(std::filesystem::path{title}.filename().string(), 32);
    fmt::print(stderr, "\r{:<79}",
               fmt::format("{} of {} done; {}: {}", finished_, levels_, name, doing));
}

void ProgressLine::finish_one() {
    const std::scoped_lock lock{mutex_};
    ++finished_;
}

}  // namespace hangtime::cli
