#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/json.hpp"
#include "io/map/map.hpp"
#include "io/reading.hpp"

namespace pugi {
struct xml_node_struct;
}

namespace hangtime::tiled {

/// Thrown anywhere in this folder, and caught by `read_tiled`.
struct ParseError {
    Problem problem;
};

class Document;
struct SharedFiles;

/// An XML element or a JSON value, which Tiled fills with mostly the same keys. A node that is
/// missing has no keys. Getters throw for a value of the wrong type or out of range.
class Node {
public:
    Node() = default;

    explicit operator bool() const { return xml_ != nullptr || json_; }
    bool is_xml() const { return xml_ != nullptr; }
    json::JsonTree::Type json_type() const { return json_.type; }
    bool is_array() const { return json_.type == json::JsonTree::Type::list; }
    bool is_object() const { return json_.type == json::JsonTree::Type::object; }
    /// The path of the node's file.
    const std::filesystem::path& file() const;
    /// The element's name, or the object's "type".
    std::string_view tag() const;
    /// The element's text, or a JSON string, number or boolean as text.
    std::string content() const;

    /// Whether it has neither items nor any text but white space.
    bool is_blank() const;

    bool has(const char* key) const;
    std::string_view text(const char* key) const;
    /// No further from 0 than `map::max_pixels`.
    std::optional<double> number(const char* key) const;
    Vec2 pair(const char* x, const char* y, Vec2 fallback = {}) const;
    std::optional<std::int64_t> integer(const char* key, std::int64_t min, std::int64_t max) const;
    std::optional<bool> flag(const char* key) const;
    /// As 0xRRGGBB. One that cannot be read counts as missing.
    std::optional<std::uint32_t> color(const char* key) const;
    /// From "#AARRGGBB" or "#RRGGBB"; white if it is missing.
    Color tint(const char* key) const;
    /// Resolved against the node's own file; empty if it is missing.
    std::filesystem::path path(const char* key) const;
    std::filesystem::path resolve(std::string_view written) const;
    /// The user's class of an object or tile, which Tiled calls `class` or `type`.
    std::string_view kind() const { return text("class").empty() ? text("type") : text("class"); }

    Node child(const char* key) const;
    /// The child elements, or the items of a JSON array.
    std::vector<Node> items() const;
    /// The child elements called `element`, or the items of the JSON array `array`.
    std::vector<Node> list(const char* element, const char* array) const;
    /// Of a JSON object.
    std::vector<std::pair<std::string_view, Node>> members() const;
    /// A JSON array of tile ids, or an element's `<tile gid>` children.
    std::vector<std::uint32_t> gids() const;

    /// `text` as a number that is no further from 0 than `map::max_pixels`.
    double to_number(std::string_view text, const char* key) const;
    Problem problem(std::string message) const;
    [[noreturn]] void fail(std::string message) const;

private:
    friend class Document;
    Node(const Document* document, pugi::xml_node_struct* xml, json::JsonTree::Value json = {})
        : document_{document}, xml_{xml}, json_{json} {}

    const json::JsonTree& tree() const;
    std::optional<std::uint32_t> argb(const char* key) const;
    std::optional<double> any_number(const char* key) const;

    const Document* document_ = nullptr;
    pugi::xml_node_struct* xml_ = nullptr;
    json::JsonTree::Value json_{};
};

/// Throws for a map that is not infinite and declares more cells than the limit.
void check_declared_size(const Node& root);

/// A parsed file, in whichever of the two formats its content is. Its nodes point into it.
class Document {
public:
    Document(std::string_view text, std::filesystem::path path);
    ~Document();

    Node root() const;
    /// "map", "tileset" or "template"; empty for anything else.
    std::string_view file_type() const;

private:
    friend class Node;
    struct Trees;

    void parse_xml(std::string_view text);
    int line_at(std::ptrdiff_t offset) const;

    std::filesystem::path path_;
    std::unique_ptr<Trees> trees_;
};

/// A running total that may not pass its limit.
class Quota {
public:
    Quota(std::size_t limit, const char* what) : limit_{limit}, what_{what} {}

    /// Call it before allocating. It throws for `where` if too little is left.
    void spend(std::size_t amount, const Node& where) {
        if (amount > limit_ - spent_)
            where.fail("the map is past the limit of " + std::to_string(limit_) + " " + what_);
        spent_ += amount;
    }

private:
    std::size_t limit_;
    const char* what_;
    std::size_t spent_ = 0;
};

/// What one map may use. Data copied from a template, tile or group counts each time, so
/// that a small file cannot ask for much work.
struct Budget {
    Quota cells{map::max_cells, "cells in all its layers"};
    Quota objects{map::max_objects, "objects"};
    Quota points{map::max_points, "points"};
    Quota layers{map::max_layers, "layers"};
    Quota tiles{std::size_t{1} << 17, "different tiles"};
    Quota tilesets{4096, "tilesets"};
    Quota text{std::size_t{128} << 20, "bytes of names and properties"};
    Quota files{4096, "tileset and template files"};
    Quota file_bytes{max_level_file_bytes, "bytes of tileset and template files"};
};

}  // namespace hangtime::tiled
