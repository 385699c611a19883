#include "io/json/tree.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>

#include "io/map/map.hpp"

namespace hangtime::json_file {

/// Receives the parser's events. Values wait until their list or object ends, and then move into
/// the tree side by side. A list stays packed until it gets an item that is no tile id.
class JsonTree::Builder {
public:
    explicit Builder(std::string_view text) : text_{text} {}

    bool null() { return add({.type = Type::null, .number = 0}); }
    bool boolean(bool value) { return add({.type = Type::flag, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) {
        if (value > UINT32_MAX || opened_.empty() || !opened_.back().packed)
            return add_number(static_cast<double>(value));
        tree_.integers_.push_back(static_cast<std::uint32_t>(value));
        return count_item();
    }
    bool number_float(double value, const std::string& /*text*/) { return add_number(value); }
    bool string(const std::string& text) {
        const Run run = run_of(tree_.letters_.size(), text.size());
        tree_.letters_ += text;
        return add({.type = Type::text, .run = run});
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
        // The parser's words, without its prefix and without its quotation, which can be huge.
        std::string_view words = error.what();
        words = words.substr(0, words.find("; last read"));
        const std::size_t dash = words.find(" - ");
        words.remove_prefix(dash != std::string_view::npos ? dash + 3 : words.find("] ") + 2);
        const std::string_view before = text_.substr(0, byte - 1);
        problem.line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
        return refuse(byte > text_.size()
                          ? "the JSON is cut off"
                          : "the JSON is damaged: " + std::string{words.substr(0, 120)});
    }

    JsonTree finish() && {
        tree_.root_ = waiting_.back();
        return std::move(tree_);
    }

    Problem problem;

private:
    struct Opened {
        std::uint32_t key;
        bool packed;
        std::size_t size = 0;
    };

    static Run run_of(std::size_t first, std::size_t size) {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(size)};
    }
    bool refuse(std::string cause) {
        problem.message = std::move(cause);
        return false;
    }
    bool count_item() {
        return opened_.empty() || ++opened_.back().size <= map::max_cells ||
               refuse("a list is past the limit of " + std::to_string(map::max_cells) +
                      " cells or other values");
    }
    void unpack() {
        if (opened_.empty() || !std::exchange(opened_.back().packed, false)) return;
        std::deque<std::uint32_t>& integers = tree_.integers_;
        const std::size_t first = integers.size() - opened_.back().size;
        for (std::size_t i = first; i < integers.size(); ++i)
            waiting_.push_back({.type = Type::number, .number = static_cast<double>(integers[i])});
        integers.resize(first);
    }
    bool add(Value value) {
        unpack();
        value.key = key_;
        waiting_.push_back(value);
        return count_item();
    }
    bool add_number(double number) { return add({.type = Type::number, .number = number}); }
    bool open(bool packed) {
        unpack();
        opened_.push_back({key_, packed});
        return opened_.size() <= max_json_depth ||
               refuse("values nest deeper than the limit of " + std::to_string(max_json_depth));
    }
    bool close(Type type) {
        const auto [key, packed, size] = opened_.back();
        opened_.pop_back();
        if (!packed) {
            const auto first = waiting_.end() - static_cast<std::ptrdiff_t>(size);
            tree_.values_.insert(tree_.values_.end(), first, waiting_.end());
            waiting_.erase(first, waiting_.end());
        }
        const std::size_t end = packed ? tree_.integers_.size() : tree_.values_.size();
        key_ = key;
        return add({.type = type, .packed = packed, .run = run_of(end - size, size)});
    }

    std::string_view text_;
    JsonTree tree_;
    std::vector<Value> waiting_;
    std::vector<Opened> opened_;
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
        const Value& found = values_[object.run.first + i];
        if (key_of(found) == key) return found;
    }
    return {};
}

std::string_view JsonTree::text(const Value& value) const {
    if (value.type != Type::text) return {};
    return std::string_view{letters_}.substr(value.run.first, value.run.size);
}

std::string JsonTree::to_text(const Value& value) const {
    if (value.type == Type::number) return format_number(value.number);
    if (value.type == Type::flag) return value.number != 0 ? "true" : "false";
    return std::string{text(value)};
}

}  // namespace hangtime::json_file
