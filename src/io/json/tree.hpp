#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>

namespace hangtime::json_file {

inline constexpr std::size_t max_json_depth = 160;

/// Parsed JSON, with members in the file's order. A value takes 16 bytes, and one in a list of
/// tile ids takes 4. nlohmann::json's own tree is several times as large for a big map, and
/// allocates in its destructor, which aborts the program once memory has run out.
class JsonTree {
public:
    enum class Type : std::uint8_t { absent, null, flag, number, text, list, object };
    struct Run {
        std::uint32_t first;
        std::uint32_t size;
    };
    struct Value {
        Type type = Type::absent;
        bool packed = false;    ///< It is a list of unsigned 32-bit integers.
        std::uint32_t key = 0;  ///< Of an object's member; see `key_of`.
        union {
            double number = 0;  ///< 0 or 1 for a flag.
            Run run;            ///< Where a text's bytes, or a list's or object's items, are.
        };

        /// False if it is absent or null.
        explicit operator bool() const { return type > Type::null; }
        /// Of a list or an object; otherwise 0.
        std::size_t size() const { return type >= Type::list ? run.size : 0; }
    };

    /// A problem names `file` and the line. Parsing stops at a list of more than `map::max_cells`.
    static Result<JsonTree> parse(std::string_view text, std::string_view file);

    Value root() const { return root_; }
    /// Of a list or an object. `index` is below its size.
    Value item(const Value& parent, std::size_t index) const {
        const std::size_t at = parent.run.first + index;
        if (!parent.packed) return values_[at];
        return {.type = Type::number, .number = static_cast<double>(integers_[at])};
    }
    /// Absent if `object` has no such member, or is no object.
    Value member(const Value& object, std::string_view key) const;
    const std::string& key_of(const Value& member) const { return keys_[member.key]; }
    /// Empty for anything but text.
    std::string_view text(const Value& value) const;
    /// A text, number or flag written out; empty for anything else.
    std::string to_text(const Value& value) const;

private:
    class Builder;

    Value root_;
    std::deque<Value> values_;
    std::deque<std::uint32_t> integers_;
    std::vector<std::string> keys_;
    std::string letters_;
};

}  // namespace hangtime::json_file
