#pragma once

#include <new>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// Takes the text up to the first of `separators` off the front of `text`.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

inline std::string_view trim_end(std::string_view text, std::string_view blanks = " \t") {
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The problem, placed in a file.
inline Problem in_file(Problem problem, std::string_view file) {
    problem.file = file;
    return problem;
}

/// For a public reader to return when it catches `std::bad_alloc`.
inline Problem out_of_memory(std::string_view file) {
    return {"there is not enough memory to read it", std::string{file}};
}

/// Checks the number after "version" in a typed file of which only version 1 exists.
Result<> check_first_version(std::string_view number, std::string_view format);

}  // namespace hangtime
