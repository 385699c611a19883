#include "io/json/document.hpp"

#include <array>
#include <cmath>

#include <hangtime/base/text.hpp>

#include "io/map/map.hpp"

namespace hangtime::json_file {

using JsonType = JsonTree::Type;

bool Node::expect(bool right, std::string_view wanted) const {
    if (right || document_->problem()) return right;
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

Node Node::need(std::string_view key) const {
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

int Node::whole(int fallback) const {
    const double value = number(fallback);
    return expect(value == std::floor(value), "a whole number") ? static_cast<int>(value)
                                                                : fallback;
}

int Node::count() const {
    const int value = whole();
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
    return (folder / std::u8string{text.begin(), text.end()}).lexically_normal();
}

std::string Node::to_text() const {
    expect(!is_list() && !is_object(), "text, a number, true or false");
    return document_->tree().to_text(value_);
}

Result<std::unique_ptr<Document>> Document::parse(std::string_view text,
                                                  const std::filesystem::path& path) {
    Result<JsonTree> tree = JsonTree::parse(text, path.string());
    if (!tree) return tree.error();
    if (tree->root().type != JsonType::object)
        return Problem{"this is no LDtk project or level", path.string()};
    auto document = std::make_unique<Document>();
    document->tree_ = std::move(*tree);
    document->path_ = path;
    return document;
}

void Document::fail(const std::string& cause) {
    if (!problem_) problem_ = {place_.empty() ? cause : place_ + ": " + cause, path_.string()};
}

}  // namespace hangtime::json_file
