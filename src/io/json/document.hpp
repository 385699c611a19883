#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

#include "io/json/tree.hpp"

namespace hangtime::json_file {

/// Of an identifier or a path.
inline constexpr std::size_t max_name_bytes = 1024;

class Document;

/// A JSON value, which may be absent. Asking for the wrong type gives a harmless answer and fails
/// the document, so code reads straight on and looks for a problem once.
class Node {
public:
    Node(const JsonTree::Value& value, std::string_view key, Document& document)
        : value_{value}, key_{key}, document_{&document} {}

    /// False if it is absent or null.
    explicit operator bool() const { return static_cast<bool>(value_); }
    Node operator[](std::string_view key) const;
    /// The same, for a member that must be there.
    Node need(std::string_view key) const;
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
    int whole(int fallback = 0) const;
    /// A whole number above zero.
    int count() const;
    /// A list of two numbers.
    Vec2 pair() const;
    bool flag(bool fallback) const;
    /// Text of up to `max_name_bytes`, which lives as long as the document.
    std::string_view name() const;
    /// A file, named relative to `folder`. It is empty if none is named.
    std::filesystem::path path(const std::filesystem::path& folder) const;
    /// Any text, number or flag, written out.
    std::string to_text() const;

    Document& document() const { return *document_; }

    /// Walks over a list.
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
    bool expect(bool right, std::string_view wanted) const;

    JsonTree::Value value_;
    std::string_view key_;
    Document* document_;
};

/// A JSON file, and the first thing that was found wrong in it.
class Document {
public:
    static Result<std::unique_ptr<Document>> parse(std::string_view text,
                                                   const std::filesystem::path& path);

    Node root() { return {tree_.root(), "the file", *this}; }
    const JsonTree& tree() const { return tree_; }
    const std::filesystem::path& path() const { return path_; }

    /// Says what is being read, for problems: "level 'Cave', layer 'Walls'".
    void enter(std::string place) { place_ = std::move(place); }
    void fail(const std::string& cause);
    const std::optional<Problem>& problem() const { return problem_; }

private:
    JsonTree tree_;
    std::filesystem::path path_;
    std::string place_;
    std::optional<Problem> problem_;
};

}  // namespace hangtime::json_file
