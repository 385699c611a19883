#pragma once

#include <span>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime::fuzz {

/// A reader to try on arbitrary bytes. Its seeds are in `seeds/<name>`, and the words of its format
/// in `dictionaries/<name>.dict`.
struct Target {
    std::string_view name;
    /// Reads the bytes and uses what comes of them. A refusal is no fault; a broken promise aborts.
    Result<> (*run)(std::string_view bytes);
};

std::span<const Target> targets();

}  // namespace hangtime::fuzz
