#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>

namespace hangtime::json_file {

/// Parsed JSON at 16 bytes a value. LDtk writes an object and three lists for every tile, and
/// making those one by one on the heap would take most of a big level's time and memory.
struct JsonTree {
    enum class Type : std::uint8_t { null, flag, number, text, list, object };
    /// Part of `letters` for text, and of `values` for a list or an object.
    struct Run {
        std::uint32_t first;
        std::uint32_t size;
    };
    struct Value {
        Type type = Type::null;
        std::uint32_t key = 0;  ///< Of an object's member; a place in `keys`.
        union {
            double number = 0;  ///< 0 or 1 for a flag.
            Run run;
        };
    };

    std::deque<Value> values;  ///< The root is the last.
    std::vector<std::string> keys;
    std::string letters;

    /// Takes and refuses what `parse_json` does.
    static Result<JsonTree> parse(std::string_view text, std::string_view file);
};

}  // namespace hangtime::json_file
