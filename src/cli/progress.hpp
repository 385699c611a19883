#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string_view>

namespace hangtime::cli {

/// One line on standard error that is rewritten as levels are searched, and wiped at the end. It
/// prints nothing unless that is a terminal. Any thread may call it.
class ProgressLine {
public:
    explicit ProgressLine(std::size_t levels);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(std::string_view title, std::string_view doing);
    void finish_one();

private:
    std::mutex mutex_;
    std::size_t levels_;
    std::size_t finished_ = 0;
    bool terminal_;
    std::chrono::steady_clock::time_point next_showing_{};
};

}  // namespace hangtime::cli
