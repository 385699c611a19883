#pragma once

// The JSON reader for every format of this library: nlohmann's parser, feeding a compact tree.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime::json {

inline constexpr std::size_t max_json_depth = 160;

/// Parsed JSON, with members in the file's order. A value takes 16 bytes, and one in a list of
/// tile ids takes 4. nlohmann::json's own tree is several times as large for a big map, and
/// allocates in its destructor, which aborts the program once memory has run out.
class JsonTree {
public:
    enum class Type : std::uint8_t { absent, null, flag, number, text, list, object };
    struct Range {
        std::uint32_t first;
        std::uint32_t size;
    };
    struct Value {
        Type type = Type::absent;
        bool packed = false;    ///< It is a list of unsigned 32-bit integers.
        std::uint32_t key = 0;  ///< Of an object's member; see `key_of`.
        union {
            double number = 0;  ///< 0 or 1 for a flag.
            Range range;        ///< Where a text's bytes, or a list's or object's items, are.
        };

        /// False if it is absent or null.
        explicit operator bool() const { return type > Type::null; }
        /// Of a list or an object; otherwise 0.
        std::size_t size() const { return type >= Type::list ? range.size : 0; }
    };

    /// A problem names `file` and the line. Parsing stops at a list of more than `map::max_cells`.
    static Result<JsonTree> parse(std::string_view text, std::string_view file);

    Value root() const { return root_; }
    /// Of a list or an object. `index` is below its size.
    Value item(const Value& parent, std::size_t index) const {
        HANGTIME_ASSERT(index < parent.size());
        const std::size_t at = parent.range.first + index;
        if (!parent.packed) return values_[at];
        return {.type = Type::number, .number = static_cast<double>(integers_[at])};
    }
    /// Absent if `object` has no such member, or is no object.
    Value member(const Value& object, std::string_view key) const;
    const std::string& key_of(const Value& member) const { return keys_[member.key]; }
    /// Empty for anything but text.
    std::string_view text(const Value& value) const;
    /// A string, number or boolean as text; empty for anything else.
    std::string to_text(const Value& value) const;

private:
    class Builder;

    Value root_;
    std::deque<Value> values_;
    std::deque<std::uint32_t> integers_;
    std::vector<std::string> keys_;
    std::string strings_;
};

/// Of an identifier or a path.
inline constexpr std::size_t max_name_bytes = 1024;

class Document;

/// A JSON value, which may be absent. Asking for the wrong type returns a default and records an
/// error in the document, so a reader checks for a problem only once.
class Node {
public:
    Node(const JsonTree::Value& value, std::string_view key, Document& document)
        : value_{value}, key_{key}, document_{&document} {}

    /// False if it is absent or null.
    explicit operator bool() const { return static_cast<bool>(value_); }
    Node operator[](std::string_view key) const;
    /// The same, for a member that must be there.
    Node required(std::string_view key) const;
    std::vector<Node> members() const;
    std::string_view key() const { return key_; }

    /// Of a list. It is 0 once the document has failed, which ends every loop.
    std::size_t size() const;
    Node item(std::size_t index) const;
    bool is_list() const { return is(JsonTree::Type::list); }
    bool is_text() const { return is(JsonTree::Type::text); }
    bool is_number() const { return is(JsonTree::Type::number); }
    bool is_object() const { return is(JsonTree::Type::object); }

    /// Within `max_pixels` of zero.
    double number(double fallback = 0) const;
    int integer(int fallback = 0) const;
    /// A whole number above zero.
    int count() const;
    /// A list of two numbers.
    Vec2 pair() const;
    bool flag(bool fallback) const;
    /// Text of up to `max_name_bytes`, which lives as long as the document.
    std::string_view name() const;
    /// A file, named relative to `folder`. It is empty if none is named.
    std::filesystem::path path(const std::filesystem::path& folder) const;
    /// A string, number or boolean as text.
    std::string to_text() const;

    Document& document() const { return *document_; }

    /// An iterator over a list.
    struct Cursor {
        const Node* list;
        std::size_t index;
        Node operator*() const { return list->item(index); }
        void operator++() { ++index; }
        bool operator!=(std::nullptr_t) const { return index < list->size(); }
    };
    Cursor begin() const { return {this, 0}; }
    static std::nullptr_t end() { return nullptr; }

private:
    bool is(JsonTree::Type type) const { return value_.type == type; }
    bool expect(bool matches, std::string_view wanted) const;

    JsonTree::Value value_;
    std::string_view key_;
    Document* document_;
};

/// A JSON file, and the first error found in it.
class Document {
public:
    static Result<std::unique_ptr<Document>> parse(std::string_view text,
                                                   const std::filesystem::path& path);

    Node root() { return {tree_.root(), "the file", *this}; }
    const JsonTree& tree() const { return tree_; }
    const std::filesystem::path& path() const { return path_; }

    /// Sets the prefix of error messages: "level 'Cave', layer 'Walls'".
    void enter(std::string place) { place_ = std::move(place); }
    void fail(const std::string& cause);
    const std::optional<Problem>& problem() const { return problem_; }

private:
    JsonTree tree_;
    std::filesystem::path path_;
    std::string place_;
    std::optional<Problem> problem_;
};

}  // namespace hangtime::json
