// The HTML pages and JUnit files of `check` and `diff`.
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <hangtime/analysis/level_svg.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

/// A piece of a page. A string converts to one by being escaped, so markup is never made by
/// accident.
class Html {
public:
    Html() = default;
    Html(std::string_view text) : markup_{escape_xml(text, XmlContext::text)} {}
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

constexpr std::string_view style_sheet = R"(
* { box-sizing: border-box }
body { margin: 0; background: #f1f3f8; color: #22283f; font: 15px/1.5 system-ui, sans-serif }
header, main, footer { padding: 0 max(16px, 50% - 590px) }
header { background: #22283f; color: #fff; padding-block: 26px 22px }
header p { margin: 4px 0 0; color: #b9c0d8 }
footer { padding-bottom: 32px }
h1 { margin: 0; font-size: 26px; line-height: 1.25 }
h2 { margin: 0 0 8px; font-size: 18px }
h1, h2, p, a { overflow-wrap: anywhere }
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
td a { display: inline-block; min-width: 8em }
.number { text-align: right; white-space: nowrap }
.badge { padding: 2px 10px; border-radius: 99px; font-size: 12px; font-weight: 600;
  white-space: nowrap; vertical-align: 1px }
.good { background: #d9f3e5; color: #14603d }
.bad { background: #fde0e0; color: #a11d2b }
.unsure { background: #fdeec8; color: #7a5200 }
.plain { background: #e7eaf3; color: #474f6b }
p.good, p.bad, p.unsure, p.plain { padding: 8px 14px; border-radius: 6px }
small { display: block; font-size: 12px }
@media print { body { background: #fff } section { break-inside: avoid } }
)";

using HtmlRows = std::vector<std::vector<Html>>;

/// `opening` is a name and perhaps attributes, which are not escaped: `p class="note"`.
Html tag(std::string_view opening, const Html& content) {
    return Html::trusted('<' + std::string{opening} + '>' + content.markup() + "</" +
                         std::string{opening.substr(0, opening.find(' '))} + '>');
}

Html table_row(std::string_view cell, const std::vector<Html>& cells, std::size_t word_columns) {
    Html row;
    for (std::size_t i = 0; i < cells.size(); ++i)
        row += tag(std::string{cell} + (i < word_columns ? "" : R"( class="number")"), cells[i]);
    return tag("tr", row) + Html::trusted("\n");
}

/// Nothing if there are no rows. The columns after the first `word_columns` are set as numbers.
Html html_table(const std::vector<Html>& headings, const HtmlRows& rows, std::size_t word_columns) {
    if (rows.empty()) return {};
    Html body;
    for (const std::vector<Html>& row : rows) body += table_row("td", row, word_columns);
    const Html head = tag("thead", table_row("th", headings, word_columns));
    return tag(R"(div class="scroll")", tag("table", head + tag("tbody", body)));
}

/// A whole file, with its style sheet in it.
std::string html_page(const Html& title, const Html& body) {
    const Html head = Html::trusted(R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="hangtime )" HANGTIME_VERSION "\">\n") +
                      tag("title", title) + tag("style", Html::trusted(std::string{style_sheet}));
    return "<!DOCTYPE html>\n" +
           tag(R"(html lang="en")", tag("head", head) + tag("body", body)).markup() + '\n';
}

constexpr Color route_color = Color::from_hex(0x2b6be0);
constexpr Color old_route_color = Color::from_hex(0x7b84a3);
constexpr Color tight_color = Color::from_hex(0xe8642c);
constexpr Color lost_color = Color::from_hex(0xd6203a);
constexpr Color trap_color = Color::from_hex(0x8a3fd6);
/// A jump whose window is no longer than this is highlighted.
constexpr double tight_seconds = 0.25;
/// Tiles. A wider level scrolls, since it could not be read if it shrank to fit.
constexpr double max_fitted_width = 160;

/// A little above the feet, so that the floor does not hide half of the line.
std::vector<Vec2> raised(std::vector<Vec2> points) {
    for (Vec2& point : points) point.y += 0.15;
    return points;
}

/// The path from the press to the end of its flight.
std::vector<Vec2> arc_of(const RouteJump& jump, const std::vector<Vec2>& path) {
    const auto press = path.begin() + (jump.tick - 1);
    const auto end = std::find(press + 1, path.end(), jump.to);
    return raised({press, end == path.end() ? end : end + 1});
}

/// The route with its tight jumps, what was reached, missed pickups and traps.
LevelSvgOptions check_overlays(const CheckedLevel& level) {
    if (!level.game) return {};
    const Ticks tight_window = level.game->rules().ticks(tight_seconds);
    const LevelCheck& check = level.check;
    const SearchResult& search = check.search;
    LevelSvgOptions options{.size = 1070};
    options.shades = {{search.reach.boxes(ReachMap::Mark::reached), Color::from_hex(0x3fb27f, 0.2),
                       search.exhausted ? "can be reached" : "reached before the search ended"},
                      {search.traps, trap_color.with_alpha(0.4), "trap"}};
    options.paths.push_back({raised(check.path), route_color, "route"});
    for (std::size_t i = 0; i < check.jumps.size(); ++i) {
        const RouteJump& jump = check.jumps[i];
        const bool tight = !jump.open_ended && jump.window <= tight_window;
        if (tight) options.paths.push_back({arc_of(jump, check.path), tight_color, "tight jump"});
        options.marks.push_back(
            {jump.from,
             tight ? fmt::format("#{}: {} tick{}", i + 1, jump.window, jump.window == 1 ? "" : "s")
                   : fmt::format("#{}", i + 1),
             tight ? tight_color : route_color});
    }
    for (const std::size_t pickup : search.missed_pickups) {
        options.marks.push_back(
            {level.layout->pickup(pickup).bounds.center(), "out of reach", lost_color});
    }
    for (const Box& trap : search.traps)
        options.marks.push_back({trap.center(), "trap", trap_color});
    return options;
}

/// The same for the new tuning, with the old route, where it breaks and the windows that shrank.
LevelSvgOptions diff_overlays(const ComparedLevel& level) {
    LevelSvgOptions options = check_overlays(level.after);
    std::vector<Vec2> old_path = raised(level.before.check.path);
    if (const std::optional<RouteBreak>& place = level.diff.breaks_at) {
        const auto first = old_path.begin() + place->first;
        const auto last = old_path.begin() + place->last;
        options.paths = {{{old_path.begin(), first + 1}, old_route_color, "old route", true},
                         {{last, old_path.end()}, old_route_color, "old route", true},
                         {{first, last + 1}, lost_color, "where it breaks"}};
        options.marks.push_back({place->to, "no longer reached", lost_color});
        options.marks.push_back({place->from, "", lost_color});
    } else {
        options.paths.insert(options.paths.begin(),
                             {std::move(old_path), old_route_color, "old route", true});
    }
    const std::vector<RouteJump>& jumps = level.after.check.jumps;
    // The first marks are those of the new route's jumps, in order.
    for (std::size_t i = 0; i < jumps.size(); ++i) {
        for (const auto& [before, after] : level.diff.shrunk) {
            if (after.tick != jumps[i].tick) continue;
            options.marks[i].label = fmt::format("#{}: {}{} → {} ticks", i + 1, before.window,
                                                 before.open_ended ? "+" : "", after.window);
        }
    }
    return options;
}

/// The style sheet's class for a verdict or a change.
std::string_view tone_of(std::string_view outcome) {
    if (outcome == "beatable" || outcome == "now_beatable") return "good";
    if (outcome == "no_route" || outcome == "broken" || outcome == "error") return "bad";
    return outcome == "undecided" ? "unsure" : "plain";
}

Html badge(std::string_view outcome) {
    std::string words{outcome};
    std::replace(words.begin(), words.end(), '_', ' ');
    return tag(fmt::format(R"(span class="badge {}")", tone_of(outcome)), words);
}

/// The first clause says what happened, and the rest is detail.
Html callout(const std::string& note, std::string_view outcome) {
    const std::size_t end = outcome == "error" ? std::string::npos : note.find("; ");
    Html text = note.substr(0, end);
    if (end != std::string::npos) text += tag("small", note.substr(end + 2));
    return tag(fmt::format(R"(p class="{}")", tone_of(outcome)), text);
}

Html link_to(std::size_t index, const CheckedLevel& level) {
    return tag(fmt::format(R"(a href="#level-{}")", index + 1), level.title());
}

Html tightest_text(const CheckedLevel& level) {
    const RouteJump* jump = tightest_jump(level.check);
    return jump != nullptr ? window_cell(*jump) : "–";
}

Html clears_text(const CheckedLevel& level) {
    return level.check.clear_rate ? percent_text(*level.check.clear_rate) : "–";
}

Html jump_table(const CheckedLevel& level, const std::vector<WindowChange>& shrunk) {
    HtmlRows rows;
    for (const RouteJump& jump : level.check.jumps) {
        Html window = window_cell(jump);
        for (const auto& [before, after] : shrunk) {
            if (after.tick != jump.tick) continue;
            window =
                tag(R"(span class="badge unsure")", "was " + window_cell(before)) + " " + window;
        }
        rows.push_back({fmt::format("#{}", rows.size() + 1), level.place_text(jump.from),
                        level.place_text(jump.to), window, unassisted_cell(jump)});
    }
    return html_table({"Jump", "From", "To", "Window", "Without assists"}, rows, 3);
}

Html finding_table(const CheckedLevel& level) {
    HtmlRows rows;
    for (const std::size_t index : level.check.search.missed_pickups) {
        const Pickup pickup = level.layout->pickup(index);
        rows.push_back({"A pickup out of reach" + (pickup.name.empty() ? "" : ": " + pickup.name),
                        level.place_text(pickup.bounds.center())});
    }
    for (const Box& trap : level.check.search.traps) {
        rows.push_back({"A trap, with no way out and no way to die",
                        level.place_text(trap.min) + " to " + level.place_text(trap.max)});
    }
    return html_table({"Also found", "Where"}, rows, 1);
}

Html level_section(std::size_t index, const CheckedLevel& level, std::string_view outcome,
                   const std::string& note, const LevelSvgOptions& overlays,
                   const std::vector<WindowChange>& shrunk = {}) {
    Html body = tag("h2", Html{level.title() + ' '} + badge(outcome));
    if (!note.empty()) body += callout(note, outcome);
    if (level.layout) {
        Box extent;
        for (const WorldLayout::Room& room : level.layout->rooms())
            extent = extent.joined(room.bounds);
        body += tag(extent.size().x > max_fitted_width ? R"(div class="scroll")"
                                                       : R"(div class="scroll fit")",
                    Html::trusted(to_svg(*level.layout, overlays)));
    }
    body += jump_table(level, shrunk) + finding_table(level);
    return tag(fmt::format(R"(section id="level-{}")", index + 1), body);
}

Html change_section(const Html& title, const std::vector<Html>& headings, const TextRows& text) {
    HtmlRows rows;
    for (const auto& row : text) rows.emplace_back(row.begin(), row.end());
    return tag("section", tag("h2", title) + (rows.empty() ? tag("p", "Nothing changed.")
                                                           : html_table(headings, rows, 1)));
}

/// "preset classic · tuning.toml · jump.height=4 · 60 ticks/s"
std::string setup_text(const Setup& setup, const std::string& files) {
    std::string text = setup.tuning.preset.empty() ? "" : "preset " + setup.tuning.preset + " · ";
    if (!files.empty()) text += files + " · ";
    if (text.empty()) text = "default tuning · ";
    for (const std::string& assignment : setup.tuning.assignments) text += assignment + " · ";
    return text + fmt::format("{} ticks/s", setup.tick_rate);
}

std::string report_page(const std::string& headline, const std::string& subtitle, const Html& main,
                        const Bot& bot) {
    const std::string help = fmt::format(
        "Places are the feet, in tiles. A window is the run of ticks on which a press of jump "
        "works; + means at least that many. The bot follows the route with a timing error of {} s. "
        "A search counts states that are much alike as one, so “no route” is evidence and not "
        "proof.",
        bot.timing_error);
    return html_page(headline, tag("header", tag("h1", headline) + tag("p", subtitle)) +
                                   tag("main", main) + tag("footer", help));
}

struct JunitCase {
    const LoadedLevel& level;
    Exit outcome = Exit::fine;  ///< A failure if `check_failed`; an error if neither that nor fine.
    std::string_view type{};
    std::string why{};
};

std::string junit_file(std::string_view command, const std::vector<JunitCase>& cases) {
    std::string tests;
    int failures = 0;
    int errors = 0;
    for (const auto& [level, outcome, type, why] : cases) {
        tests += fmt::format(R"(    <testcase classname="hangtime.{}" name="{}")", command,
                             escape_xml(level.title(), XmlContext::attribute));
        if (outcome == Exit::fine) {
            tests += " />\n";
            continue;
        }
        const bool failed = outcome == Exit::check_failed;
        ++(failed ? failures : errors);
        tests +=
            fmt::format(">\n      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n    </testcase>\n",
                        failed ? "failure" : "error", type, escape_xml(why, XmlContext::attribute),
                        escape_xml(why, XmlContext::text));
    }
    return fmt::format(R"(<?xml version="1.0"?>
<testsuites>
  <testsuite name="hangtime {}" tests="{}" failures="{}" errors="{}"{}
</testsuites>
)",
                       command, cases.size(), failures, errors,
                       cases.empty() ? " />" : ">\n" + tests + "  </testsuite>");
}

}  // namespace

std::string check_report(const CheckRun& run) {
    const CheckCommandOptions& options = run.options;
    HtmlRows rows;
    Html sections;
    std::size_t beatable = 0;
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const CheckedLevel& level = run.levels[i];
        const SearchResult& search = level.check.search;
        const auto found = [&](std::size_t count) {
            return search.exhausted ? std::to_string(count) : "–";
        };
        beatable += search.verdict == RouteVerdict::beatable ? 1 : 0;
        rows.push_back({link_to(i, level), badge(outcome_name(level)), tightest_text(level),
                        clears_text(level), found(search.missed_pickups.size()),
                        found(search.traps.size())});
        sections += level_section(i, level, outcome_name(level),
                                  explain_outcome(level, options.search), check_overlays(level));
    }
    const Html summary = html_table(
        {"Level", "Verdict", "Tightest jump", "Bot clears", "Pickups out of reach", "Traps"}, rows,
        2);
    return report_page(fmt::format("{} of {} level{} can be beaten", beatable, rows.size(),
                                   rows.size() == 1 ? "" : "s"),
                       options.setup.tool->name + " check · " +
                           setup_text(options.setup, options.setup.tuning.file.string()),
                       tag("section", summary) + sections, options.search.check.bot);
}

std::string diff_report(const DiffRun& run) {
    const DiffOptions& options = run.options;
    SearchSetup search = options.search;
    search.check.search.whole_map = true;  // So that a note says if the map is not whole.
    HtmlRows rows;
    Html broken;
    Html others;
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const ComparedLevel& level = run.levels[i];
        const bool rated = level.before.check.clear_rate && level.after.check.clear_rate;
        rows.push_back({link_to(i, level.after), badge(level.outcome_name()),
                        tightest_text(level.before) + " → " + tightest_text(level.after),
                        clears_text(level.before) + " → " + clears_text(level.after),
                        rated ? std::to_string(level.diff.shrunk.size()) : "–"});
        (level.outcome() == Exit::check_failed ? broken : others) +=
            level_section(i, level.after, level.outcome_name(), level.explain(search),
                          diff_overlays(level), level.diff.shrunk);
    }
    const Html summary = html_table(
        {"Level", "Change", "Tightest jump", "Bot clears", "Windows that shrank"}, rows, 2);
    const Html changes =
        change_section("Tuning", {"Key", "Old", "New", "Unit"}, key_rows(run)) +
        change_section("Move sheet", {"Figure", "Old", "New", "Change", "Unit"}, figure_rows(run));
    return report_page(diff_headline(run),
                       options.setup.tool->name + " diff · " +
                           setup_text(options.setup, options.old_file + " → " + options.new_file),
                       (rows.empty() ? Html{} : tag("section", summary)) + broken +
                           tag(R"(div class="pair")", changes) + others,
                       search.check.bot);
}

std::string check_junit(const CheckRun& run) {
    std::vector<JunitCase> cases;
    for (const CheckedLevel& level : run.levels) {
        const RouteVerdict verdict = level.check.search.verdict;
        const Exit fault = verdict == RouteVerdict::no_route ? Exit::check_failed : Exit::undecided;
        cases.push_back({level, verdict == RouteVerdict::beatable ? Exit::fine : fault,
                         outcome_name(level), explain_outcome(level, run.options.search)});
    }
    return junit_file("check", cases);
}

std::string diff_junit(const DiffRun& run) {
    std::vector<JunitCase> cases;
    for (const ComparedLevel& level : run.levels) {
        cases.push_back({level.after, level.outcome(), level.outcome_name(),
                         level.explain(run.options.search)});
    }
    return junit_file("diff", cases);
}

}  // namespace hangtime::cli
