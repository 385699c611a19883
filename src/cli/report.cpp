#include "report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "html.hpp"
#include "outputs.hpp"
#include "report_picture.hpp"

namespace hangtime::cli {
namespace {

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

Html jump_table(const LevelCheck& check, const std::vector<WindowChange>& shrunk) {
    HtmlRows rows;
    for (const RouteJump& jump : check.jumps) {
        Html window = window_cell(jump);
        for (const auto& [before, after] : shrunk) {
            if (after.tick != jump.tick) continue;
            window =
                tag(R"(span class="badge unsure")", "was " + window_cell(before)) + " " + window;
        }
        rows.push_back({fmt::format("#{}", rows.size() + 1), place_text(jump.from),
                        place_text(jump.to), window, unassisted_cell(jump)});
    }
    return html_table({"Jump", "From", "To", "Window", "Without assists"}, rows, 3);
}

Html finding_table(const CheckedLevel& level) {
    HtmlRows rows;
    for (const std::size_t index : level.check.search.missed_pickups) {
        const Pickup& pickup = level.level->pickups[index];
        rows.push_back({"A pickup out of reach" + (pickup.name.empty() ? "" : ": " + pickup.name),
                        place_text(pickup.bounds.center())});
    }
    for (const Box& trap : level.check.search.traps) {
        rows.push_back({"A trap, with no way out and no way to die",
                        place_text(trap.min) + " to " + place_text(trap.max)});
    }
    return html_table({"Also found", "Where"}, rows, 1);
}

Html level_section(std::size_t index, const CheckedLevel& level, std::string_view outcome,
                   const std::string& note, const LevelSvgOptions& overlays,
                   const std::vector<WindowChange>& shrunk = {}) {
    Html body = tag("h2", Html{level.title() + ' '} + badge(outcome));
    if (!note.empty()) body += callout(note, outcome);
    if (level.level) {
        // A long level scrolls, since it could not be read if it shrank to fit.
        body +=
            tag(level.level->size.x > 160 ? R"(div class="scroll")" : R"(div class="scroll fit")",
                Html::trusted(to_svg(*level.level, overlays)));
    }
    body += jump_table(level.check, shrunk) + finding_table(level);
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
    return report_page(
        fmt::format("{} of {} level{} can be beaten", beatable, rows.size(),
                    rows.size() == 1 ? "" : "s"),
        "hangtime check · " + setup_text(options.setup, options.setup.tuning.file.string()),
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
    return report_page(
        diff_headline(run),
        "hangtime diff · " + setup_text(options.setup, options.old_file + " → " + options.new_file),
        (rows.empty() ? Html{} : tag("section", summary)) + broken +
            tag(R"(div class="pair")", changes) + others,
        search.check.bot);
}

}  // namespace hangtime::cli
