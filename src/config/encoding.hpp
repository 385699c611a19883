#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime::detail {

/// A file that is edited as the text that `decode_text` gives. Every byte outside an edit is kept.
class EditedText {
public:
    static Result<EditedText> from(std::string_view bytes);

    const std::string& text() const { return text_; }
    /// `begin` and `end` are offsets in `text()`. New lines end as the file's first line does.
    void replace(std::size_t begin, std::size_t end, std::string_view utf8);
    void insert(std::size_t at, std::string_view utf8) { replace(at, at, utf8); }
    std::string bytes() const;

private:
    const char* utf16_ = nullptr;  ///< The encoding's name, if the file is UTF-16.
    std::string stored_;  ///< The file with its own mark and line ends; UTF-16 is held as UTF-8.
    std::string text_;
};

}  // namespace hangtime::detail
