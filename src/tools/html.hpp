#pragma once

// Builds the markup of a report.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/analysis/level_svg.hpp>

namespace hangtime::cli {

/// A piece of a page. A string converts to one by being escaped, so markup is never made by
/// accident.
class Html {
public:
    Html() = default;
    Html(std::string_view text) : markup_{detail::escape_xml(text, detail::XmlContext::text)} {}
    Html(const std::string& text) : Html{std::string_view{text}} {}
    Html(const char* text) : Html{std::string_view{text}} {}

    /// For what the program itself wrote, such as an SVG picture.
    static Html trusted(std::string markup) {
        Html html;
        html.markup_ = std::move(markup);
        return html;
    }

    Html& operator+=(const Html& more) {
        markup_ += more.markup_;
        return *this;
    }
    friend Html operator+(Html first, const Html& second) { return first += second; }
    const std::string& markup() const { return markup_; }

private:
    std::string markup_;
};

using HtmlRows = std::vector<std::vector<Html>>;

/// `opening` is a name and perhaps attributes, which are not escaped: `p class="note"`.
Html tag(std::string_view opening, const Html& content);
/// Nothing if there are no rows. The columns after the first `word_columns` are set as numbers.
Html html_table(const std::vector<Html>& headings, const HtmlRows& rows, std::size_t word_columns);
/// A whole file, with its style sheet in it.
std::string html_page(const Html& title, const Html& body);

}  // namespace hangtime::cli
