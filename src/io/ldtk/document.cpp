#include "io/ldtk/document.hpp"

#include <cmath>

#include <hangtime/base/text.hpp>

#include "io/json.hpp"
#include "io/map/map.hpp"

namespace hangtime::map::ldtk {

Node::operator bool() const {
    return value_ != nullptr && !value_->is_null();
}

bool Node::expect(bool right, std::string_view wanted) const {
    if (right || document_->problem()) return right;
    std::string found = "nothing";
    if (value_ != nullptr) found = value_->is_number() ? to_text() : value_->type_name();
    document_->fail("expected " + std::string{wanted} + " in '" + std::string{key_} +
                    "', but found " + found);
    return false;
}

Node Node::operator[](std::string_view key) const {
    if (!*this || !expect(is_object(), "an object")) return {nullptr, key, *document_};
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, key, *document_};
}

Node Node::need(std::string_view key) const {
    const Node member = (*this)[key];
    if (!member) document_->fail("'" + std::string{key} + "' is missing");
    return member;
}

std::vector<Node> Node::members() const {
    std::vector<Node> members;
    if (!is_object()) return members;
    for (auto member = value_->begin(); member != value_->end(); ++member)
        members.emplace_back(&*member, member.key(), *document_);
    return members;
}

std::size_t Node::size() const {
    return !document_->problem() && *this && expect(is_list(), "a list") ? value_->size() : 0;
}

Node Node::item(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, key_, *document_};
}

bool Node::is_list() const {
    return value_ != nullptr && value_->is_array();
}

bool Node::is_object() const {
    return value_ != nullptr && value_->is_object();
}

double Node::number(double fallback) const {
    if (!*this || !expect(value_->is_number(), "a number")) return fallback;
    const auto value = value_->get<double>();
    if (std::abs(value) <= max_pixels) return value;
    expect(false, "a number within the limit of " + format_number(max_pixels));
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
    return *this && expect(value_->is_boolean(), "true or false") ? value_->get<bool>() : fallback;
}

std::string_view Node::name() const {
    if (!*this || !expect(value_->is_string(), "text")) return {};
    const auto& text = value_->get_ref<const std::string&>();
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
    if (!*this) return {};
    if (value_->is_string()) return value_->get<std::string>();
    if (value_->is_number()) return format_number(value_->get<double>());
    return flag(false) ? "true" : "false";
}

Result<std::unique_ptr<Document>> Document::parse(std::string_view text,
                                                  const std::filesystem::path& path) {
    Result<nlohmann::json> json = parse_json(text, path.string());
    if (!json) return json.error();
    if (!json->is_object()) return Problem{"this is no LDtk project or level", path.string()};
    auto document = std::make_unique<Document>();
    document->json_ = std::make_shared<const nlohmann::json>(std::move(*json));
    document->path_ = path;
    return document;
}

void Document::fail(const std::string& cause) {
    if (!problem_) problem_ = {place_.empty() ? cause : place_ + ": " + cause, path_.string()};
}

}  // namespace hangtime::map::ldtk
