#include "io/json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/map/map.hpp"
#include "io/reading.hpp"

namespace hangtime::json {

/// Receives the parser's SAX events. Values are pending until their list or object ends, and then
/// move into the tree side by side. A list stays packed until it gets an item that is not a tile
/// id.
class JsonTree::Builder {
public:
    explicit Builder(std::string_view text) : text_{text} {}

    bool null() { return add({.type = Type::null, .number = 0}); }
    bool boolean(bool value) { return add({.type = Type::flag, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) {
        if (value > UINT32_MAX || stack_.empty() || !stack_.back().packed)
            return add_number(static_cast<double>(value));
        tree_.integers_.push_back(static_cast<std::uint32_t>(value));
        return count_item();
    }
    bool number_float(double value, const std::string& /*text*/) { return add_number(value); }
    bool string(const std::string& text) {
        const Range range = range_of(tree_.strings_.size(), text.size());
        tree_.strings_ += text;
        return add({.type = Type::text, .range = range});
    }
    bool key(const std::string& text) {
        const auto [known, added] =
            keys_.try_emplace(text, static_cast<std::uint32_t>(keys_.size()));
        if (added) tree_.keys_.push_back(text);
        key_ = known->second;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(false); }
    bool end_object() { return close(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(true); }
    bool end_array() { return close(Type::list); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool parse_error(std::size_t byte, const std::string& /*token*/, const std::exception& error) {
        constexpr std::size_t max_cause_characters = 120;
        // The parser's message, without its prefix and without its quotation, which can be huge.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        const std::string_view before = text_.substr(0, byte - 1);
        problem.line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
        return fail(byte > text_.size()
                        ? "the JSON is cut off"
                        : "the JSON is damaged: " + printable(cause, max_cause_characters));
    }

    JsonTree finish() && {
        tree_.root_ = pending_.back();
        return std::move(tree_);
    }

    Problem problem;

private:
    struct OpenContainer {
        std::uint32_t key;
        bool packed;
        std::size_t size = 0;
    };

    static Range range_of(std::size_t first, std::size_t size) {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(size)};
    }
    bool fail(std::string cause) {
        problem.message = std::move(cause);
        return false;
    }
    bool count_item() {
        return stack_.empty() || ++stack_.back().size <= map::max_cells ||
               fail("a list is past the limit of " + std::to_string(map::max_cells) +
                    " cells or other values");
    }
    void unpack() {
        if (stack_.empty() || !std::exchange(stack_.back().packed, false)) return;
        std::deque<std::uint32_t>& integers = tree_.integers_;
        const std::size_t first = integers.size() - stack_.back().size;
        for (std::size_t i = first; i < integers.size(); ++i)
            pending_.push_back({.type = Type::number, .number = static_cast<double>(integers[i])});
        integers.resize(first);
    }
    bool add(Value value) {
        unpack();
        value.key = key_;
        pending_.push_back(value);
        return count_item();
    }
    bool add_number(double number) { return add({.type = Type::number, .number = number}); }
    bool open(bool packed) {
        unpack();
        stack_.push_back({key_, packed});
        return stack_.size() <= max_json_depth ||
               fail("values nest deeper than the limit of " + std::to_string(max_json_depth));
    }
    bool close(Type type) {
        const auto [key, packed, size] = stack_.back();
        stack_.pop_back();
        if (!packed) {
            const auto first = pending_.end() - static_cast<std::ptrdiff_t>(size);
            tree_.values_.insert(tree_.values_.end(), first, pending_.end());
            pending_.erase(first, pending_.end());
        }
        const std::size_t end = packed ? tree_.integers_.size() : tree_.values_.size();
        key_ = key;
        return add({.type = type, .packed = packed, .range = range_of(end - size, size)});
    }

    std::string_view text_;
    JsonTree tree_;
    std::vector<Value> pending_;
    std::vector<OpenContainer> stack_;
    std::unordered_map<std::string, std::uint32_t> keys_;
    std::uint32_t key_ = 0;
};

Result<JsonTree> JsonTree::parse(std::string_view text, std::string_view file) {
    if (text.size() >= UINT32_MAX)
        return Problem{"the file is larger than 4 GiB", std::string{file}};
    Builder builder{text};
    if (nlohmann::json::sax_parse(text, &builder)) return std::move(builder).finish();
    builder.problem.file = file;
    return builder.problem;
}

JsonTree::Value JsonTree::member(const Value& object, std::string_view key) const {
    for (std::size_t i = 0; object.type == Type::object && i < object.size(); ++i) {
        const Value& found = values_[object.range.first + i];
        if (key_of(found) == key) return found;
    }
    return {};
}

std::string_view JsonTree::text(const Value& value) const {
    if (value.type != Type::text) return {};
    return std::string_view{strings_}.substr(value.range.first, value.range.size);
}

std::string JsonTree::to_text(const Value& value) const {
    if (value.type == Type::number) return format_number(value.number);
    if (value.type == Type::flag) return value.number != 0 ? "true" : "false";
    return std::string{text(value)};
}

using JsonType = JsonTree::Type;

bool Node::expect(bool matches, std::string_view wanted) const {
    if (matches || document_->problem()) return matches;
    constexpr std::array types{"nothing", "null",   "true or false", "a number",
                               "text",    "a list", "an object"};
    std::string found = types[static_cast<std::size_t>(value_.type)];
    if (is(JsonType::number)) found = to_text();
    document_->fail("expected " + std::string{wanted} + " in '" + std::string{key_} +
                    "', but found " + found);
    return false;
}

Node Node::operator[](std::string_view key) const {
    if (*this) expect(is_object(), "an object");
    return {document_->tree().member(value_, key), key, *document_};
}

Node Node::required(std::string_view key) const {
    const Node member = (*this)[key];
    if (!member) document_->fail("'" + std::string{key} + "' is missing");
    return member;
}

std::vector<Node> Node::members() const {
    std::vector<Node> members;
    if (!is_object()) return members;
    const JsonTree& tree = document_->tree();
    for (std::size_t i = 0; i < value_.size(); ++i) {
        const JsonTree::Value member = tree.item(value_, i);
        members.emplace_back(member, tree.key_of(member), *document_);
    }
    return members;
}

std::size_t Node::size() const {
    return !document_->problem() && *this && expect(is_list(), "a list") ? value_.size() : 0;
}

Node Node::item(std::size_t index) const {
    if (index >= size()) return {{}, key_, *document_};
    return {document_->tree().item(value_, index), key_, *document_};
}

double Node::number(double fallback) const {
    if (!*this || !expect(is(JsonType::number), "a number")) return fallback;
    const double value = value_.number;
    if (std::abs(value) <= map::max_pixels) return value;
    expect(false, "a number within the limit of " + format_number(map::max_pixels));
    return fallback;
}

int Node::integer(int fallback) const {
    const double value = number(fallback);
    return expect(value == std::floor(value), "a whole number") ? static_cast<int>(value)
                                                                : fallback;
}

int Node::count() const {
    const int value = integer();
    return expect(value > 0, "a number above zero") ? value : 1;
}

Vec2 Node::pair() const {
    if (!*this || !expect(size() == 2, "a list of two numbers")) return {};
    for (const Node part : *this) part.expect(static_cast<bool>(part), "a number");
    return {item(0).number(), item(1).number()};
}

bool Node::flag(bool fallback) const {
    return *this && expect(is(JsonType::flag), "true or false") ? value_.number != 0 : fallback;
}

std::string_view Node::name() const {
    if (!*this || !expect(is(JsonType::text), "text")) return {};
    const std::string_view text = document_->tree().text(value_);
    if (text.size() <= max_name_bytes) return text;
    document_->fail("'" + std::string{key_} + "' is longer than the limit of " +
                    std::to_string(max_name_bytes) + " bytes");
    return {};
}

std::filesystem::path Node::path(const std::filesystem::path& folder) const {
    const std::string_view text = name();
    if (text.empty()) return {};
    return (folder / to_path(text)).lexically_normal();
}

std::string Node::to_text() const {
    expect(!is_list() && !is_object(), "text, a number, true or false");
    return document_->tree().to_text(value_);
}

Result<std::unique_ptr<Document>> Document::parse(std::string_view text,
                                                  const std::filesystem::path& path) {
    Result<JsonTree> tree = JsonTree::parse(text, to_utf8(path));
    if (!tree) return tree.error();
    if (tree->root().type != JsonType::object)
        return Problem{"the JSON is not an object", to_utf8(path)};
    auto document = std::make_unique<Document>();
    document->tree_ = std::move(*tree);
    document->path_ = path;
    return document;
}

void Document::fail(const std::string& cause) {
    if (!problem_) problem_ = {place_.empty() ? cause : place_ + ": " + cause, to_utf8(path_)};
}

}  // namespace hangtime::json
