#include "config/toml_mask.hpp"

#include <algorithm>

#include <hangtime/config/param_file.hpp>

#include "config/strings.hpp"

namespace hangtime::detail {
namespace {

class Masker {
public:
    explicit Masker(std::string_view text) : text_{text}, masked_{std::string{text}, {}} {}

    Result<MaskedToml> run() {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            if (c == '"' || c == '\'') {
                skip_string();
            } else if (c == '#') {
                blank_to(line_end());
            } else if (c == '=') {
                mask_value();
            } else if (rest().starts_with(no_break_space)) {
                blank_to(at_ + no_break_space.size());
            } else if (static_cast<unsigned char>(c) >= 0x80) {
                return refuse("not valid TOML at " +
                              in_quotes(text_.substr(at_, line_end() - at_)) +
                              "; outside quotes and comments, use plain ASCII");
            } else if (c == '[' && !starts_well()) {
                return refuse("not valid TOML: a heading is a name in brackets, such as [jump]");
            } else if (!count_nesting(c)) {
                return refuse("nested deeper than the limit of " +
                              std::to_string(max_param_file_nesting) + " levels");
            }
        }
        return std::move(masked_);
    }

private:
    static constexpr std::string_view no_break_space = "\u00A0";

    std::string_view rest() const { return text_.substr(at_); }
    std::size_t line_end() const { return std::min(text_.find('\n', at_), text_.size()); }

    Problem refuse(std::string message) const {
        const std::string_view before = text_.substr(0, at_);
        return {.message = std::move(message),
                .line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'))};
    }

    void blank_to(std::size_t end) {
        while (at_ < end) masked_.text[at_++] = ' ';
    }

    /// Whether the bracket here opens an array, or a heading that begins with a name. The parser
    /// takes that name for granted.
    bool starts_well() const {
        if (in_value_) return true;
        const std::size_t name =
            text_.find_first_not_of(" \t", at_ + (rest().starts_with("[[") ? 2 : 1));
        if (name == std::string_view::npos) return false;
        const char c = text_[name];
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) ||
               std::string_view{"_-\"'"}.find(c) != std::string_view::npos;
    }

    bool count_nesting(char c) {
        if (c == '[' || c == '{') ++depth_;
        if (c == ']' || c == '}') depth_ = std::max(depth_ - 1, 0);
        if (c == '.') ++key_parts_;
        if (c == '\n' || c == ',') key_parts_ = 1;
        if (c == '\n' && depth_ == 0) in_value_ = false;
        if (std::max(depth_, key_parts_) > max_param_file_nesting) return false;
        ++at_;
        return true;
    }

    void skip_string() {
        const char quote = text_[at_];
        const bool triple = rest().starts_with(std::string(3, quote));
        const std::string fence(triple ? 3 : 1, quote);
        at_ += fence.size();
        while (at_ < text_.size() && !rest().starts_with(fence)) {
            if (!triple && text_[at_] == '\n') return;
            at_ += quote == '"' && text_[at_] == '\\' ? 2U : 1U;
        }
        at_ += fence.size();
        // Up to two quotes may stand just inside a closing fence.
        for (int i = 0; triple && i < 2 && at_ < text_.size() && text_[at_] == quote; ++i) ++at_;
    }

    bool ends_value(std::size_t at) const {
        const char c = text_[at];
        if (c == '\n' || c == '#') return true;
        const bool decimal_comma =
            is_digit(text_[at - 1]) && at + 1 < text_.size() && is_digit(text_[at + 1]);
        return depth_ > 0 && (c == '}' || (c == ',' && !decimal_comma));
    }

    void mask_value() {
        key_parts_ = 1;
        in_value_ = true;
        at_ = std::min(text_.find_first_not_of(" \t", at_ + 1), text_.size());
        while (rest().starts_with(no_break_space) || rest().starts_with(' ')) {
            blank_to(at_ + (rest().starts_with(' ') ? 1 : no_break_space.size()));
        }
        for (const std::string_view start : {"\"", "'", "[", "{", "0x", "0o", "0b"}) {
            if (rest().starts_with(start)) return;
        }
        const std::size_t begin = at_;
        std::size_t end = begin;
        while (end < text_.size() && !ends_value(end)) ++end;
        const std::size_t size = trimmed(text_.substr(begin, end - begin)).size();
        if (size == 0) return;
        blank_to(end);
        masked_.text[begin] = '0';
        masked_.bare_values[begin] = begin + size;
    }

    std::string_view text_;
    MaskedToml masked_;
    std::size_t at_ = 0;
    int depth_ = 0;
    int key_parts_ = 1;
    bool in_value_ = false;
};

}  // namespace

Result<MaskedToml> mask_toml(std::string_view text) {
    return Masker{text}.run();
}

}  // namespace hangtime::detail
