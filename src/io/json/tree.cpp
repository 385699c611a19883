#include "io/json/tree.hpp"

#include <limits>
#include <unordered_map>

#include "io/json/parse.hpp"

namespace hangtime::json_file {
namespace {

/// Receives the parser's events. Values wait until their list or object ends, and then move into
/// the tree side by side.
class TreeMaker {
public:
    using Type = JsonTree::Type;

    bool null() { return add_number(Type::null, 0); }
    bool boolean(bool value) { return add_number(Type::flag, value ? 1 : 0); }
    bool number_integer(std::int64_t value) {
        return add_number(Type::number, static_cast<double>(value));
    }
    bool number_unsigned(std::uint64_t value) {
        return add_number(Type::number, static_cast<double>(value));
    }
    bool number_float(double value, const std::string& /*text*/) {
        return add_number(Type::number, value);
    }
    bool string(const std::string& text) {
        add_run(Type::text, tree_.letters.size(), text.size());
        tree_.letters += text;
        return true;
    }
    bool key(const std::string& text) {
        const auto [known, added] =
            keys_.try_emplace(text, static_cast<std::uint32_t>(keys_.size()));
        if (added) tree_.keys.push_back(text);
        key_ = known->second;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool end_object() { return close(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(); }
    bool end_array() { return close(Type::list); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                            const std::exception& /*error*/) {
        return false;
    }

    JsonTree finish() && {
        tree_.values.push_back(waiting_.back());
        return std::move(tree_);
    }

private:
    struct Opened {
        std::size_t first_waiting;
        std::uint32_t key;
    };

    bool add_number(Type type, double number) {
        waiting_.push_back({.type = type, .key = key_, .number = number});
        return true;
    }
    void add_run(Type type, std::size_t first, std::size_t size) {
        const JsonTree::Run run{static_cast<std::uint32_t>(first),
                                static_cast<std::uint32_t>(size)};
        waiting_.push_back({.type = type, .key = key_, .run = run});
    }
    bool open() {
        opened_.push_back({waiting_.size(), key_});
        return opened_.size() <= max_json_depth;
    }
    bool close(Type type) {
        const auto [start, key] = opened_.back();
        opened_.pop_back();
        const std::size_t first = tree_.values.size();
        for (std::size_t i = start; i < waiting_.size(); ++i) tree_.values.push_back(waiting_[i]);
        waiting_.resize(start);
        key_ = key;
        add_run(type, first, tree_.values.size() - first);
        return true;
    }

    JsonTree tree_;
    std::vector<JsonTree::Value> waiting_;
    std::vector<Opened> opened_;
    std::unordered_map<std::string, std::uint32_t> keys_;
    std::uint32_t key_ = 0;
};

}  // namespace

Result<JsonTree> JsonTree::parse(std::string_view text, std::string_view file) {
    if (text.size() > std::numeric_limits<std::uint32_t>::max())
        return Problem{"the file is larger than 4 GiB", std::string{file}};
    if (TreeMaker maker; nlohmann::json::sax_parse(text, &maker)) return std::move(maker).finish();
    return parse_json(text, file).error();  // which puts the cause into words
}

}  // namespace hangtime::json_file
