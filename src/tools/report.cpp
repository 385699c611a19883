// The HTML pages of `check` and `diff`.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/config/paths.hpp>

#include "html.hpp"
#include "level_checks.hpp"
#include "overlays.hpp"

namespace hangtime::cli {
namespace {

/// Tiles. A wider level scrolls, since it could not be read if it shrank to fit.
constexpr double max_fitted_width = 160;
constexpr double max_fitted_world_width = 720;

/// The style sheet's class for a verdict or a change.
std::string_view tone_of(std::string_view outcome) {
    if (outcome == "beatable" || outcome == "now_beatable" || outcome == "passed" ||
        outcome == "met")
        return "good";
    for (const char* fault : {"no_route", "broken", "error", "soft_lock", "skip"}) {
        if (outcome == fault) return "bad";
    }
    return outcome == "undecided" ? "unsure" : "plain";
}

Html badge(std::string_view outcome) {
    std::string words{outcome};
    std::replace(words.begin(), words.end(), '_', ' ');
    return tag(fmt::format(R"(span class="badge {}")", tone_of(outcome)), words);
}

/// The first clause says what happened, and the rest is detail. Nothing if it is empty.
Html callout(const std::string& note, std::string_view outcome) {
    if (note.empty()) return {};
    const std::size_t end = outcome == "error" ? std::string::npos : note.find("; ");
    Html text = note.substr(0, end);
    if (end != std::string::npos) text += tag("small", note.substr(end + 2));
    return tag(fmt::format(R"(p class="{}")", tone_of(outcome)), text);
}

/// One for each line of each answer.
Html answer_callouts(const std::vector<Answer>& answers) {
    Html callouts;
    for (const Answer& answer : answers) {
        for (const std::string& line : answer.lines)
            callouts += callout(line, answer.outcome == Exit::fine ? "passed" : answer.type);
    }
    return callouts;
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

/// The part of a page about one level.
class LevelSection {
public:
    /// `overview` is for a world. `shrunk` is for a diff.
    LevelSection(std::size_t index, const CheckedLevel& level, LevelSvgOptions overlays,
                 LevelSvgOptions overview, std::vector<WindowChange> shrunk = {})
        : id_{fmt::format("level-{}", index + 1)},
          level_{level},
          overlays_{std::move(overlays)},
          overview_{std::move(overview)},
          shrunk_{std::move(shrunk)} {}

    /// Shows that room unfolded, with a badge.
    void flag_room(std::size_t room, std::string_view words, std::string_view tone = "bad") {
        room_badges_[room].emplace(words, tone);
    }

    Html html(std::string_view outcome, const Html& notes) {
        Html body = tag("h2", Html{level_.title() + ' '} + badge(outcome)) + notes;
        if (level_.is_world()) {
            flag_faults();
            body += world_picture() + finding_table() + progress_tables() + room_list();
        } else if (level_.layout) {
            body += picture(to_svg(*level_.layout, overlays_),
                            level_.layout->rooms()[0].bounds.size().x <= max_fitted_width) +
                    jump_table(0) + finding_table() + progress_tables();
        }
        return tag(fmt::format(R"(section id="{}")", id_), body);
    }

private:
    static Html picture(std::string svg, bool fitted) {
        return tag(fitted ? R"(div class="scroll fit")" : R"(div class="scroll")",
                   Html::trusted(std::move(svg)));
    }

    Html world_picture() const {
        Box extent;
        for (const WorldLayout::Room& room : level_.layout->rooms())
            extent = extent.joined(room.bounds);
        return picture(to_svg(*level_.layout, overview_),
                       extent.size().x <= max_fitted_world_width);
    }

    void flag_faults() {
        const WorldLayout& layout = *level_.layout;
        const SearchResult& search = level_.check.search;
        if (search.verdict == RouteVerdict::no_route && search.near_miss)
            flag_room(layout.room_at(search.near_miss->stuck), "stuck");
        for (const SoftLock& lock : level_.progress.soft_locks) flag_room(lock.room, "soft lock");
        for (const std::size_t pickup : search.missed_pickups) {
            flag_room(layout.room_at(layout.pickup(pickup).bounds.center()), "pickup out of reach",
                      "unsure");
        }
        if (const RouteJump* hardest = tightest_jump(level_.check))
            flag_room(layout.room_at(hardest->from), "hardest", "plain");
    }

    /// Of the jumps that begin in that room.
    Html jump_table(std::size_t room) const {
        HtmlRows rows;
        for (std::size_t i = 0; i < level_.check.jumps.size(); ++i) {
            const RouteJump& jump = level_.check.jumps[i];
            if (jump_rooms_[i] != room) continue;
            Html window = window_cell(jump);
            for (const auto& [before, after] : shrunk_) {
                if (after.tick != jump.tick) continue;
                window = tag(R"(span class="badge unsure")", "was " + window_cell(before)) + " " +
                         window;
            }
            rows.push_back({fmt::format("#{}", i + 1), level_.place_text(jump.from),
                            level_.place_text(jump.to), window, unassisted_cell(jump)});
        }
        return html_table({"Jump", "From", "To", "Window", "Without assists"}, rows, 3);
    }

    Html finding_table() const {
        HtmlRows rows;
        for (const std::size_t index : level_.check.search.missed_pickups) {
            const Pickup pickup = level_.layout->pickup(index);
            rows.push_back(
                {"A pickup out of reach" + (pickup.name.empty() ? "" : ": " + pickup.name),
                 level_.place_text(pickup.bounds.center())});
        }
        for (const Box& trap : level_.check.search.traps) {
            rows.push_back({"A trap, with no way out and no way to die",
                            level_.place_text(trap.min) + " to " + level_.place_text(trap.max)});
        }
        return html_table({"Also found", "Where"}, rows, 2);
    }

    static Html step_chip(std::size_t step) {
        const Color tint = step_color(step);
        return tag(
            fmt::format(
                R"css(span class="step" style="background: rgb({:.0f}% {:.0f}% {:.0f}% / {})")css",
                100 * tint.r, 100 * tint.g, 100 * tint.b, tint.a),
            std::to_string(step + 1));
    }

    Html room_links(const std::vector<std::size_t>& rooms) const {
        Html links;
        for (const std::size_t room : rooms) {
            if (room != rooms.front()) links += ", ";
            links += tag(fmt::format(R"(a class="room" href="#{}-room-{}")", id_, room + 1),
                         level_.name_of_room(room));
        }
        return links;
    }

    /// The rooms of no step, if the order is known.
    std::vector<std::size_t> unreached_rooms() const {
        if (!level_.progress.gates_known) return {};
        std::set<std::size_t> reached;
        for (const UnlockStep& step : level_.progress.order)
            reached.insert(step.rooms.begin(), step.rooms.end());
        std::vector<std::size_t> rooms;
        for (std::size_t room = 0; room < level_.layout->rooms().size(); ++room) {
            if (!reached.contains(room)) rooms.push_back(room);
        }
        return rooms;
    }

    Html progress_tables() const {
        const ProgressCheck& progress = level_.progress;
        if (!progress.gates_known) return {};
        HtmlRows steps;
        for (const UnlockStep& step : progress.order) {
            Html opens = level_.is_world() ? room_links(step.rooms) : Html{};
            if (step.goal) opens += tag(R"(span class="badge good")", "the goal");
            steps.push_back({step_chip(steps.size()),
                             steps.empty() ? "the start" : names_text(step.gains),
                             opens.markup().empty() ? Html{"–"} : opens});
        }
        if (const std::vector<std::size_t> rooms = unreached_rooms(); !rooms.empty())
            steps.push_back({"", tag(R"(span class="badge bad")", "never"), room_links(rooms)});
        HtmlRows gates;
        for (const ProgressGate& gate : progress.gates) {
            if (!gate.needs.empty())
                gates.push_back({std::to_string(gates.size() + 1), gate_text(level_, gate),
                                 names_text(gate.needs)});
        }
        return tag("h3", "How it opens up") + html_table({"Step", "With", "Opens"}, steps, 3) +
               html_table({"Gate", "Is", "Needs"}, gates, 3);
    }

    Html room_details(std::size_t room, Html title) const {
        const WorldLayout::Room& drawn = level_.layout->rooms()[room];
        title += " " + Html{drawn.name};
        const auto flagged = room_badges_.find(room);
        if (flagged != room_badges_.end()) {
            for (const auto& [words, tone] : flagged->second)
                title += tag(fmt::format(R"(span class="badge {}")", tone), words);
        }
        const Html body =
            picture(to_svg(*drawn.level, room_overlays(overlays_, *level_.layout, room)), false) +
            jump_table(room);
        // A link to what is inside unfolds it.
        return tag(flagged != room_badges_.end() ? "details open" : "details",
                   tag("summary", title) +
                       tag(fmt::format(R"(div id="{}-room-{}")", id_, room + 1), body));
    }

    /// In the order in which they open, if that is known.
    Html room_list() const {
        Html list = tag("h3", "Rooms, with their jumps");
        std::set<std::size_t> listed;
        const std::vector<UnlockStep>& order = level_.progress.order;
        for (std::size_t step = 0; level_.progress.gates_known && step < order.size(); ++step) {
            for (const std::size_t room : order[step].rooms) {
                if (listed.insert(room).second) list += room_details(room, step_chip(step));
            }
        }
        for (std::size_t room = 0; room < level_.layout->rooms().size(); ++room) {
            if (!listed.contains(room)) list += room_details(room, {});
        }
        return list;
    }

    std::vector<std::size_t> rooms_of_jumps() const {
        std::vector<std::size_t> rooms;
        rooms.reserve(level_.check.jumps.size());
        for (const RouteJump& jump : level_.check.jumps)
            rooms.push_back(level_.layout->room_at(jump.from));
        return rooms;
    }

    std::string id_;
    const CheckedLevel& level_;
    LevelSvgOptions overlays_;
    LevelSvgOptions overview_;
    std::vector<WindowChange> shrunk_;
    std::vector<std::size_t> jump_rooms_ = rooms_of_jumps();
    /// By room: each badge's words and tone.
    std::map<std::size_t, std::set<std::pair<std::string_view, std::string_view>>> room_badges_;
};

Html check_section(std::size_t index, const CheckedLevel& level, const SearchSetup& setup) {
    const Html notes = callout(explain_outcome(level, setup), outcome_name(level)) +
                       answer_callouts(answers_of(level, setup)) +
                       callout(explain_unknown_gates(level, setup), "undecided");
    return LevelSection{index, level, check_overlays(level), world_overlays(level)}.html(
        outcome_name(level), notes);
}

Html diff_section(std::size_t index, const ComparedLevel& level, const SearchSetup& setup) {
    LevelSection section{index, level.after, diff_overlays(level), world_overlays(level),
                         level.diff.shrunk};
    Html notes = callout(level.explain(setup), level.outcome_name());
    for (const std::string& line : level.gate_lines(setup)) notes += callout(line, "undecided");
    notes += answer_callouts(answers_of(level.after, setup));
    if (level.diff.breaks_at)
        section.flag_room(level.after.layout->room_at(level.diff.breaks_at->from), "breaks");
    for (const GateChange& change : level.gates.value_or(std::vector<GateChange>{}))
        section.flag_room(change.gate.room, "gate changed", "unsure");
    for (const WindowChange& window : level.diff.shrunk)
        section.flag_room(level.after.layout->room_at(window.after.from), "shrank", "unsure");
    return section.html(level.outcome_name(), notes);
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
        Html badges = badge(outcome_name(level));
        for (const Answer& answer : answers_of(level, options.search)) {
            if (answer.outcome != Exit::fine) badges += " " + badge(answer.type);
        }
        rows.push_back({link_to(i, level), badges, tightest_text(level), clears_text(level),
                        found(search.missed_pickups.size()),
                        level.is_world() ? "–" : found(search.traps.size())});
        sections += check_section(i, level, options.search);
    }
    HtmlRows required;
    std::size_t unmet = 0;
    for (const JudgedRequirement& each : run.requirements) {
        required.push_back(
            {each.title(), badge(verdict_name(each.status.verdict)), each.status.detail});
        unmet += each.outcome() == Exit::fine ? 0 : 1;
    }
    if (!required.empty())
        sections =
            tag("section", html_table({"Requirement", "Verdict", "Found"}, required, 3)) + sections;
    const std::string of_requirements =
        unmet == 0 ? "" : fmt::format("; {} of {} requirements not met", unmet, required.size());
    const Html summary = html_table(
        {"Level", "Verdict", "Tightest jump", "Bot clears", "Pickups out of reach", "Traps"}, rows,
        2);
    return report_page(
        fmt::format("{} of {} level{} can be beaten{}", beatable, rows.size(),
                    rows.size() == 1 ? "" : "s", answer_tally(run) + of_requirements),
        options.setup.tool->name + " check · " +
            setup_text(options.setup, to_utf8(options.setup.tuning.file)),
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
        (level.outcome() == Exit::check_failed ? broken : others) += diff_section(i, level, search);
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

}  // namespace hangtime::cli
