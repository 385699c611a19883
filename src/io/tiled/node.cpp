// One interface to Tiled's XML and JSON.
#include "io/tiled/node.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <new>

#include <pugixml.hpp>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "io/map/map.hpp"

namespace hangtime::tiled {

using json::JsonTree;

namespace {

double within_pixels(double value, const Node& node, const char* key) {
    if (std::abs(value) <= map::max_pixels) return value;
    node.fail(quote(key) + " is " + format_number(value) + ", past the limit of " +
              std::to_string(std::llround(map::max_pixels)));
}

}  // namespace

struct Document::Trees {
    pugi::xml_document xml;
    std::string xml_text;  ///< For line numbers.
    JsonTree json;
};

Document::Document(std::string_view text, std::filesystem::path path)
    : path_{std::move(path)}, trees_{std::make_unique<Trees>()} {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) root().fail("the file is empty");
    if (text[first] == '<') {
        parse_xml(text);
    } else {
        Result<JsonTree> json = JsonTree::parse(text, to_utf8(path_));
        if (!json) throw ParseError{json.error()};
        trees_->json = std::move(*json);
    }
}

Document::~Document() = default;

void Document::parse_xml(std::string_view text) {
    const auto load = [&](std::string_view part) {
        trees_->xml_text = part;
        return trees_->xml.load_buffer(part.data(), part.size(), pugi::parse_default,
                                       pugi::encoding_utf8);
    };
    // The first tag of a large map gives its size, so one that is too large is never parsed.
    constexpr std::size_t head_bytes = 1 << 16;
    if (text.size() > head_bytes) {
        load(text.substr(0, text.rfind('>', head_bytes) + 1));
        if (file_type() == "map") check_declared_size(root());
    }
    const pugi::xml_parse_result parsed = load(text);
    if (parsed) return;
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc{};
    const bool cut_off =
        text.find('>', static_cast<std::size_t>(parsed.offset) + 1) == std::string_view::npos;
    const std::string cause = cut_off ? "cut off" : "damaged: " + lower_case(parsed.description());
    throw ParseError{{"the XML is " + cause, to_utf8(path_), line_at(parsed.offset)}};
}

int Document::line_at(std::ptrdiff_t offset) const {
    if (offset < 0) return 0;
    const std::string& text = trees_->xml_text;
    const auto end = text.begin() + std::min(offset, std::ssize(text));
    return 1 + static_cast<int>(std::count(text.begin(), end, '\n'));
}

Node Document::root() const {
    if (trees_->json.root()) return {this, nullptr, trees_->json.root()};
    return {this, trees_->xml.document_element().internal_object()};
}

std::string_view Document::file_type() const {
    const Node top = root();
    const std::string_view tag = top.tag();
    if (tag == "map" || tag == "tileset" || tag == "template") return tag;
    if (top.is_xml()) return {};
    // Old JSON files do not say what they are.
    if (top.has("layers") && (top.has("orientation") || top.has("tilewidth"))) return "map";
    if (top.has("object")) return "template";
    return top.has("tilewidth") ? "tileset" : "";
}

void check_declared_size(const Node& root) {
    if (root.flag("infinite").value_or(false)) return;
    constexpr auto most = static_cast<std::int64_t>(map::max_cells);
    const std::int64_t width = root.integer("width", 1, most).value_or(1);
    const std::int64_t height = root.integer("height", 1, most).value_or(1);
    if (width * height <= most) return;
    root.fail("the map is past the limit of " + std::to_string(most) + " cells: it is " +
              std::to_string(width) + " x " + std::to_string(height));
}

const JsonTree& Node::tree() const {
    return document_->trees_->json;
}

const std::filesystem::path& Node::file() const {
    return document_->path_;
}

std::string_view Node::tag() const {
    return is_xml() ? pugi::xml_node{xml_}.name() : text("type");
}

std::string Node::content() const {
    if (json_) return tree().to_text(json_);
    std::string joined;  // a comment splits text in two
    for (const pugi::xml_node part : pugi::xml_node{xml_}) joined += part.value();
    return joined;
}

bool Node::is_blank() const {
    const auto is_element = [](pugi::xml_node node) { return node.type() == pugi::node_element; };
    return json_.size() == 0 && pugi::xml_node{xml_}.find_child(is_element).empty() &&
           content().find_first_not_of(" \t\r\n") == std::string::npos;
}

bool Node::has(const char* key) const {
    return is_xml() ? !pugi::xml_node{xml_}.attribute(key).empty() : static_cast<bool>(child(key));
}

std::string_view Node::text(const char* key) const {
    if (is_xml()) return pugi::xml_node{xml_}.attribute(key).value();
    return json_ ? tree().text(child(key).json_) : "";
}

std::optional<double> Node::any_number(const char* key) const {
    if (!has(key)) return std::nullopt;
    if (!is_xml()) {
        const JsonTree::Value value = child(key).json_;
        if (value.type == JsonTree::Type::number) return value.number;
        if (value.type != JsonTree::Type::text) fail(quote(key) + " must be a number");
    }
    const Result<double> value = parse_number(text(key));
    if (!value) fail(std::string{key} + ": " + value.error().message);
    return *value;
}

double Node::to_number(std::string_view text, const char* key) const {
    const Result<double> value = parse_number(text);
    if (!value) fail(std::string{key} + ": " + value.error().message);
    return within_pixels(*value, *this, key);
}

std::optional<double> Node::number(const char* key) const {
    const std::optional<double> value = any_number(key);
    if (!value) return std::nullopt;
    return within_pixels(*value, *this, key);
}

Vec2 Node::pair(const char* x, const char* y, Vec2 fallback) const {
    return {number(x).value_or(fallback.x), number(y).value_or(fallback.y)};
}

std::optional<std::int64_t> Node::integer(const char* key, std::int64_t min,
                                          std::int64_t max) const {
    const std::optional<double> value = any_number(key);
    if (!value) return std::nullopt;
    if (*value < static_cast<double>(min) || *value > static_cast<double>(max) ||
        *value != std::floor(*value)) {
        fail(quote(key) + " is " + format_number(*value) + "; it must be a whole number from " +
             std::to_string(min) + " to the limit of " + std::to_string(max));
    }
    return static_cast<std::int64_t>(*value);
}

std::optional<bool> Node::flag(const char* key) const {
    if (!has(key)) return std::nullopt;
    const std::string word = is_xml() ? std::string{text(key)} : child(key).content();
    return word != "0" && lower_case(word) != "false";
}

std::optional<std::uint32_t> Node::argb(const char* key) const {
    std::string_view digits = text(key);
    if (digits.starts_with('#')) digits.remove_prefix(1);
    if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, value, 16).ptr != end) return std::nullopt;
    return digits.size() == 6 ? value | 0xFF000000U : value;
}

std::optional<std::uint32_t> Node::color(const char* key) const {
    const std::optional<std::uint32_t> value = argb(key);
    return value ? std::optional{*value & 0xFFFFFFU} : std::nullopt;
}

Color Node::tint(const char* key) const {
    const std::uint32_t value = argb(key).value_or(UINT32_MAX);
    return Color::from_hex(value, (value >> 24) / 255.0);
}

std::filesystem::path Node::path(const char* key) const {
    return resolve(text(key));
}

std::filesystem::path Node::resolve(std::string_view written) const {
    if (written.empty()) return {};
    constexpr std::size_t max_path_bytes = 4096;
    if (written.size() > max_path_bytes) fail("the path " + quote(written) + " is too long");
    std::string name{written};
    std::replace(name.begin(), name.end(), '\\', '/');
    return (file().parent_path() / to_path(name)).lexically_normal();
}

Node Node::child(const char* key) const {
    if (is_object()) return {document_, nullptr, tree().member(json_, key)};
    return {document_, pugi::xml_node{xml_}.child(key).internal_object()};
}

std::vector<Node> Node::items() const {
    std::vector<Node> found;
    for (const pugi::xml_node element : pugi::xml_node{xml_}) {
        if (element.type() == pugi::node_element)
            found.push_back({document_, element.internal_object()});
    }
    for (std::size_t i = 0; is_array() && i < json_.size(); ++i)
        found.push_back({document_, nullptr, tree().item(json_, i)});
    return found;
}

std::vector<Node> Node::list(const char* element, const char* array) const {
    if (is_xml()) {
        std::vector<Node> found;
        for (const pugi::xml_node item : pugi::xml_node{xml_}.children(element))
            found.push_back({document_, item.internal_object()});
        return found;
    }
    const Node holder = child(array);
    std::vector<Node> found = holder.items();
    if ((holder && !holder.is_array()) ||
        !std::all_of(found.begin(), found.end(), [](const Node& item) { return item.is_object(); }))
        fail(quote(array) + " must be an array of objects");
    return found;
}

std::vector<std::pair<std::string_view, Node>> Node::members() const {
    std::vector<std::pair<std::string_view, Node>> found;
    if (!is_object()) return found;
    for (std::size_t i = 0; i < json_.size(); ++i) {
        const JsonTree::Value member = tree().item(json_, i);
        found.emplace_back(tree().key_of(member), Node{document_, nullptr, member});
    }
    return found;
}

std::vector<std::uint32_t> Node::gids() const {
    std::vector<std::uint32_t> found;
    for (const pugi::xml_node element : pugi::xml_node{xml_}.children("tile")) {
        // A map can have millions, so plain digits take a fast path.
        const std::string_view digits = element.attribute("gid").as_string("0");
        const char* end = digits.data() + digits.size();
        const auto [stop, error] = std::from_chars(digits.data(), end, found.emplace_back());
        if (error == std::errc{} && stop == end) continue;
        const Node tile{document_, element.internal_object()};
        found.back() = static_cast<std::uint32_t>(tile.integer("gid", 0, UINT32_MAX).value_or(0));
    }
    if (!is_array()) return found;
    found.reserve(json_.size());
    const JsonTree& values = tree();
    for (std::size_t i = 0; i < json_.size(); ++i) {
        const JsonTree::Value item = values.item(json_, i);
        const double gid = item.type == JsonTree::Type::number ? item.number : -1;
        if (gid < 0 || gid > UINT32_MAX || gid != static_cast<std::uint32_t>(gid)) {
            fail("the tile data is corrupt: item " + std::to_string(found.size() + 1) +
                 " is not a tile id");
        }
        found.push_back(static_cast<std::uint32_t>(gid));
    }
    return found;
}

Problem Node::problem(std::string message) const {
    if (document_ == nullptr) return {std::move(message)};
    return {std::move(message), to_utf8(document_->path_),
            document_->line_at(pugi::xml_node{xml_}.offset_debug())};
}

void Node::fail(std::string message) const {
    throw ParseError{problem(std::move(message))};
}

}  // namespace hangtime::tiled
