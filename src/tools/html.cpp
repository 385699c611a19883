#include "html.hpp"

namespace hangtime::cli {
namespace {

constexpr std::string_view style_sheet = R"(
* { box-sizing: border-box }
body { margin: 0; background: #f1f3f8; color: #22283f; font: 15px/1.5 system-ui, sans-serif }
header, main, footer { padding: 0 max(16px, 50% - 590px) }
header { background: #22283f; color: #fff; padding-block: 26px 22px }
header p { margin: 4px 0 0; color: #b9c0d8 }
footer { padding-bottom: 32px }
h1 { margin: 0; font-size: 26px; line-height: 1.25 }
h2 { margin: 0 0 8px; font-size: 18px }
h3 { margin: 20px 0 4px; font-size: 15px }
h1, h2, h3, p, a, summary { overflow-wrap: anywhere }
p { margin: 6px 0 }
a { color: #2b55c0; text-decoration: none }
a:hover { text-decoration: underline }
section { margin: 18px 0; padding: 18px 22px; background: #fff; border: 1px solid #dde1ec;
  border-radius: 10px }
.pair { display: flex; flex-wrap: wrap; gap: 0 18px; margin: -9px 0; align-items: flex-start }
.pair > section { flex: 1 1 400px; min-width: 0; margin: 9px 0 }
footer { color: #5f6784; font-size: 13px }
.scroll { margin-top: 8px; overflow-x: auto }
.scroll > svg { display: block; margin: auto }
.fit > svg { max-width: 100%; min-width: 600px; height: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { color: #5f6784; font-size: 12px; font-weight: 600; white-space: nowrap }
th, td { padding: 5px 10px; text-align: left }
td { border-top: 1px solid #e7eaf3 }
td a:not(.room) { display: inline-block; min-width: 8em }
.number { text-align: right; white-space: nowrap }
.badge { padding: 2px 10px; border-radius: 99px; font-size: 12px; font-weight: 600;
  white-space: nowrap; vertical-align: 1px }
.good { background: #d9f3e5; color: #14603d }
.bad { background: #fde0e0; color: #a11d2b }
.unsure { background: #fdeec8; color: #7a5200 }
.plain { background: #e7eaf3; color: #474f6b }
p.good, p.bad, p.unsure, p.plain { padding: 8px 14px; border-radius: 6px }
details { border-top: 1px solid #e7eaf3; padding: 6px 0 }
summary { cursor: pointer }
summary .badge, .room + .badge { margin-left: 6px }
.step { display: inline-block; min-width: 2em; border-radius: 4px; text-align: center }
small { display: block; font-size: 12px }
@media print { body { background: #fff } section { break-inside: avoid } }
)";

Html table_row(std::string_view cell, const std::vector<Html>& cells, std::size_t word_columns) {
    Html row;
    for (std::size_t i = 0; i < cells.size(); ++i)
        row += tag(std::string{cell} + (i < word_columns ? "" : R"( class="number")"), cells[i]);
    return tag("tr", row) + Html::trusted("\n");
}

}  // namespace

Html tag(std::string_view opening, const Html& content) {
    return Html::trusted('<' + std::string{opening} + '>' + content.markup() + "</" +
                         std::string{opening.substr(0, opening.find(' '))} + '>');
}

Html html_table(const std::vector<Html>& headings, const HtmlRows& rows, std::size_t word_columns) {
    if (rows.empty()) return {};
    Html body;
    for (const std::vector<Html>& row : rows) body += table_row("td", row, word_columns);
    const Html head = tag("thead", table_row("th", headings, word_columns));
    return tag(R"(div class="scroll")", tag("table", head + tag("tbody", body)));
}

std::string html_page(const Html& title, const Html& body) {
    const Html head = Html::trusted(R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="hangtime )" HANGTIME_VERSION "\">\n") +
                      tag("title", title) + tag("style", Html::trusted(std::string{style_sheet}));
    return "<!DOCTYPE html>\n" +
           tag(R"(html lang="en")", tag("head", head) + tag("body", body)).markup() + '\n';
}

}  // namespace hangtime::cli
