// What a check found, in the words that the terminal, JSON, JUnit and the page all use.
#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

constexpr std::size_t max_name_length = 120;

/// Which budget ran out, and the option that raises it.
std::string explain_limit(SearchLimit limit, const SearchSetup& setup) {
    const SearchOptions& search = setup.check.search;
    switch (limit) {
        case SearchLimit::states:
            return fmt::format("the budget of {} states ran out; raise it with --max-states",
                               search.max_states);
        case SearchLimit::memory:
            return fmt::format("the budget of {} MiB of memory ran out; raise it with --max-memory",
                               search.max_bytes >> 20);
        case SearchLimit::caller:
            return fmt::format("the budget of {} s ran out; raise it with --budget",
                               format_number(setup.budget));
        case SearchLimit::none: break;
    }
    return "a route was found, but it did not reach the goal when it was run again";
}

/// The same, or else the limit of its own that a room outgrew.
std::string explain_limit(SearchLimit limit, const CheckedLevel& level, const SearchSetup& setup) {
    const std::optional<RoomLimit>& own = level.progress.room_limit;
    if (limit != SearchLimit::states || !own) return explain_limit(limit, setup);
    const std::string room = printable(level.layout->rooms()[own->room].name, max_name_length);
    if (own->kind == RoomLimit::Kind::arrangements) {
        return fmt::format(
            "the crates, flags and moves in {} have more than the {} arrangements that a room may; "
            "give it fewer, or its crates less floor",
            room, own->most);
    }
    return fmt::format(
        "the crates in {} used up their share of the budget, {} of {} states; "
        "give them less floor, take some out, or raise --max-states",
        room, own->most, setup.check.search.max_states);
}

std::string ticks_text(Ticks ticks, bool open_ended) {
    return fmt::format("{}{} tick{}", ticks, open_ended ? "+" : "", ticks == 1 ? "" : "s");
}

/// Why a question other than the route's was left open.
std::string explain_open_question(const CheckedLevel& level, const SearchSetup& setup) {
    for (const SearchLimit limit : {level.check.search.stopped_by, level.progress.stopped_by}) {
        if (limit != SearchLimit::none) return explain_limit(limit, level, setup);
    }
    return "what the search found could not be confirmed in play; a higher --fineness looks closer";
}

std::string explain_undecided(const CheckedLevel& level, const SearchSetup& setup) {
    const SearchResult& search = level.check.search;
    std::string text = explain_limit(search.stopped_by, level, setup);
    if (level.is_world() && search.near_miss)
        text += "; the search was held up at " + level.place_text(search.near_miss->stuck);
    return text;
}

std::string explain_no_route(const CheckedLevel& level, const SearchSetup& setup) {
    const SearchResult& search = level.check.search;
    std::string text;
    if (const std::optional<NearMiss>& miss = search.near_miss) {
        text =
            miss->distance > 0
                ? fmt::format("the hero gets stuck at {}, and comes within {} of the goal, at {}; ",
                              level.place_text(miss->stuck), tiles_text(miss->distance),
                              level.place_text(miss->nearest))
                : fmt::format("the hero touches the goal at {}, but that does not win; ",
                              level.place_text(miss->nearest));
    }
    text += "the search was exhausted at this resolution";
    const int fineness = setup.check.search.fineness;
    if (fineness > 1) text += ": " + to_string(search.resolution);
    return text + (fineness < 8 ? "; a higher --fineness looks closer" : "");
}

std::string witness_note(const std::vector<std::string>& files, std::size_t index) {
    return index < files.size() && !files[index].empty() ? "; play " + printable(files[index]) : "";
}

Answer soft_lock_answer(const CheckedLevel& level, const SearchSetup& setup) {
    const std::vector<SoftLock>& locks = level.progress.soft_locks;
    Answer answer{"no soft locks"};
    for (std::size_t i = 0; i < locks.size(); ++i) {
        answer.lines.push_back(fmt::format("soft lock {}: there is no way on from {}{}", i + 1,
                                           soft_lock_text(level, locks[i]),
                                           witness_note(level.witnesses.soft_locks, i)));
    }
    if (!level.progress.soft_locks_known) {
        answer.outcome = Exit::undecided;
        answer.type = "undecided";
        answer.lines.push_back(
            (locks.empty() ? "soft locks are not known, since " : "there may be more, since ") +
            explain_open_question(level, setup));
    }
    if (!locks.empty()) {
        answer.outcome = Exit::check_failed;
        answer.type = "soft_lock";
    }
    if (answer.lines.empty()) answer.lines = {"no soft lock was found"};
    answer.required = setup.soft_locks;
    return answer;
}

Answer need_answer(const CheckedLevel& level, std::size_t index, const SearchSetup& setup) {
    const NeedCheck& need = level.progress.needs[index];
    const std::string name = printable(need.name, max_name_length);
    const std::string question = "needs " + name;
    if (need.without == RouteVerdict::no_route)
        return {question, {name + " is needed: there is no route without it"}};
    if (need.without == RouteVerdict::beatable) {
        return {question,
                {name + " can be skipped: there is a route without it" +
                 witness_note(level.witnesses.needs, index)},
                Exit::check_failed,
                "skip"};
    }
    return {question,
            {fmt::format("whether {} is needed is not known, since {}", name,
                         explain_open_question(level, setup))},
            Exit::undecided,
            "undecided"};
}

}  // namespace

std::string_view outcome_name(const CheckedLevel& level) {
    return level.error ? "error" : verdict_name(level.check.search.verdict);
}

std::string explain_outcome(const CheckedLevel& level, const SearchSetup& setup) {
    if (level.error) return to_string(*level.error);
    const SearchResult& search = level.check.search;
    if (search.verdict == RouteVerdict::undecided) return explain_undecided(level, setup);
    if (search.verdict == RouteVerdict::no_route) return explain_no_route(level, setup);
    const bool unmapped = setup.check.search.whole_map && !search.exhausted;
    const bool unrated = setup.check.difficulty && !level.check.clear_rate;
    std::string text;
    if (unmapped)
        text = "pickups and traps are not known, since " + explain_open_question(level, setup);
    if (unrated) {
        text.append(unmapped ? ", and " : "").append("it was not rated, since ");
        text += explain_limit(SearchLimit::caller, setup);
    }
    return text;
}

const RouteJump* tightest_jump(const LevelCheck& check) {
    return check.hardest ? &*check.hardest : nullptr;
}

std::string terminal_note(std::string_view outcome, std::string why) {
    for (std::size_t at = why.find("; "); at != std::string::npos; at = why.find("; ", at))
        why.replace(at, 2, "\n    ");
    return why.empty() ? why : fmt::format("  {}: {}\n", outcome, why);
}

std::vector<Answer> answers_of(const CheckedLevel& level, const SearchSetup& setup) {
    std::vector<Answer> answers;
    if (level.error || level.check.search.verdict != RouteVerdict::beatable) return answers;
    if (level.asks_soft_locks) answers.push_back(soft_lock_answer(level, setup));
    for (std::size_t i = 0; i < level.progress.needs.size(); ++i)
        answers.push_back(need_answer(level, i, setup));
    return answers;
}

Exit route_outcome(const CheckedLevel& level) {
    if (level.error) return Exit::bad_input;
    const RouteVerdict verdict = level.check.search.verdict;
    if (verdict == RouteVerdict::no_route) return Exit::check_failed;
    return verdict == RouteVerdict::beatable ? Exit::fine : Exit::undecided;
}

Exit worst_of(const std::vector<Exit>& outcomes) {
    for (const Exit status : {Exit::bad_input, Exit::check_failed, Exit::undecided}) {
        if (std::find(outcomes.begin(), outcomes.end(), status) != outcomes.end()) return status;
    }
    return Exit::fine;
}

std::string explain_unknown_gates(const CheckedLevel& level, const SearchSetup& setup) {
    if (!level.asks_gates || level.progress.gates_known) return {};
    if (route_outcome(level) == Exit::undecided) return {};  // That says as much.
    return "the gates are not known, since " + explain_open_question(level, setup);
}

std::vector<Box> moved_crates(const CheckedLevel& level, const SoftLock& lock) {
    constexpr double least_move = 0.5;  // tiles
    const AnyGame& game = *level.game;
    AnyState state = game.start();
    if (game->adventure_state(state.get()) == nullptr) return {};
    for (const Input& input : to_inputs(lock.witness)) game->step(state.get(), {&input, 1});
    std::vector<Box> boxes;
    for (const Crate& crate : game->adventure_state(state.get())->crates.all) {
        if (length(crate.body.position - crate.home) >= least_move)
            boxes.push_back(crate.body.bounds().moved(level.layout->rooms()[lock.room].origin()));
    }
    return boxes;
}

std::string soft_lock_text(const CheckedLevel& level, const SoftLock& lock) {
    std::string text = level.place_text(lock.position, lock.room);
    const std::vector<Box> crates = moved_crates(level, lock);
    for (std::size_t i = 0; i < crates.size(); ++i) {
        const Vec2 foot =
            Vec2{crates[i].center().x, crates[i].min.y} - level.layout->rooms()[lock.room].origin();
        text += fmt::format("{} at {:.1f}, {:.1f}", i == 0 ? ", with a crate" : " and one", foot.x,
                            foot.y);
    }
    return text;
}

std::string names_text(const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
        text += printable(names[i], max_name_length);
    }
    return names.empty() ? "nothing" : text;
}

std::string gate_text(const CheckedLevel& level, const ProgressGate& gate) {
    const std::string room = printable(level.layout->rooms()[gate.room].name, max_name_length);
    const std::string name = printable(gate.name, max_name_length);
    if (gate.kind == ProgressGate::Kind::room)
        return fmt::format("the way from {} to {}", room, name);
    return fmt::format("the way to {}{}", gate.kind == ProgressGate::Kind::goal ? "the goal" : name,
                       level.is_world() ? " in " + room : "");
}

std::string gate_change_text(const CheckedLevel& level, const GateChange& change) {
    const std::string gate = gate_text(level, change.gate);
    const std::string needs = names_text(change.gate.needs);
    if (change.kind == GateChange::Kind::closed) return gate + " closed";
    if (change.kind == GateChange::Kind::opened)
        return fmt::format("{} opened, and needs {}", gate, needs);
    if (change.gate.needs.empty())
        return fmt::format("{} opened: it no longer needs {}", gate, names_text(change.old_needs));
    if (change.old_needs.empty()) return fmt::format("{} closed, unless one has {}", gate, needs);
    return fmt::format("{} now needs {}, and needed {}", gate, needs, names_text(change.old_needs));
}

nlohmann::ordered_json gate_json(const CheckedLevel& level, const ProgressGate& gate) {
    constexpr std::array kinds{"room", "gain", "goal"};
    const bool leaves = gate.kind == ProgressGate::Kind::room;
    const Vec2 place = gate.position - (leaves ? level.origin_at(gate.position)
                                               : level.layout->rooms()[gate.room].origin());
    return {{"room", level.name_of_room(gate.room)},
            {"kind", kinds[static_cast<std::size_t>(gate.kind)]},
            {"name", gate.name},
            {"position", {place.x, place.y}}};
}

std::string_view CheckedLevel::name_of_room(std::size_t room) const {
    return is_world() ? layout->rooms()[room].name : std::string_view{atlas->rooms()[0].name};
}

std::string_view CheckedLevel::room_name(Vec2 place) const {
    return is_world() ? layout->rooms()[layout->room_at(place)].name : "";
}

nlohmann::ordered_json CheckedLevel::with_room(Vec2 place, nlohmann::ordered_json object) const {
    if (is_world()) object["room"] = room_name(place);
    return object;
}

Vec2 CheckedLevel::origin_at(Vec2 place) const {
    return layout->rooms()[layout->room_at(place)].origin();
}

std::string CheckedLevel::place_text(Vec2 place, std::optional<std::size_t> room_index) const {
    const WorldLayout::Room& room = layout->rooms()[room_index.value_or(layout->room_at(place))];
    const Vec2 within = place - room.origin();
    return fmt::format("{:.1f}, {:.1f}{}", within.x, within.y,
                       is_world() ? " in " + printable(room.name, max_name_length) : "");
}

std::string window_cell(const RouteJump& jump) {
    return ticks_text(jump.window, jump.open_ended);
}

std::string unassisted_cell(const RouteJump& jump) {
    if (jump.unassisted == 0) return "impossible";
    return ticks_text(jump.unassisted, jump.open_ended && jump.unassisted == jump.window);
}

std::string percent_text(double share) {
    const double percent = std::round(100 * share);
    return fmt::format("{}%", share > 0 && share < 1 ? std::clamp(percent, 1.0, 99.0) : percent);
}

std::string tiles_text(double tiles) {
    return tiles < 1 ? fmt::format("{:.2f} tiles", std::max(tiles, 0.01))
                     : fmt::format("{:.1f} tiles", tiles);
}

}  // namespace hangtime::cli
