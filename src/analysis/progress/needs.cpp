#include "analysis/progress/needs.hpp"

#include <algorithm>
#include <set>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/progress/altered_game.hpp"

namespace hangtime::detail::progress {
namespace {

constexpr std::size_t max_listed_names = 40;

/// The fields that the game describes itself: none of a stage's, the stock game's or a character's.
std::vector<NamedField> own_fields(const AnyGame& game) {
    if (is_stock(game)) return {};
    std::vector<NamedField> fields = game.table().fields(game.start().get());
    std::vector<std::string> groups;
    for (const NamedField& field : fields) {
        for (const std::string_view mark : {"room_key", "unreported.count", "air_jumps_used"}) {
            if (field.name.size() > mark.size() && field.name.ends_with(mark))
                groups.push_back(field.name.substr(0, field.name.size() - mark.size()));
        }
    }
    std::erase_if(fields, [&](const NamedField& field) {
        return std::any_of(groups.begin(), groups.end(),
                           [&](const std::string& group) { return field.name.starts_with(group); });
    });
    return fields;
}

/// Whether it is that field, or the struct or list that holds it.
bool names_field(std::string_view name, std::string_view field) {
    return field.starts_with(name) &&
           (field.size() == name.size() || field[name.size()] == '.' || field[name.size()] == '[');
}

std::string listed(std::string_view kind, const std::set<std::string>& names) {
    std::string text;
    std::size_t count = 0;
    for (const std::string& name : names) {
        text += count == 0 ? "; its " + std::string{kind} + " are " : ", ";
        if (++count > max_listed_names) return text + "and more";
        text += printable(name, 60);
    }
    return text;
}

bool changes_field(const AnyGame& game, const Denial& denial, const AnyState& start,
                   const void* state) {
    if (denial.fields.empty()) return false;
    std::vector<FieldValue> changed;
    game.table().compare(start.get(), state, changed);
    return std::any_of(changed.begin(), changed.end(), [&](const FieldValue& field) {
        return std::find(denial.fields.begin(), denial.fields.end(), field.id) !=
               denial.fields.end();
    });
}

bool has_flag(const AnyGame& game, const Denial& denial, const void* state) {
    const AdventureState* stock = game->adventure_state(state);
    return stock != nullptr && std::any_of(denial.flags.begin(), denial.flags.end(),
                                           [&](FlagId flag) { return stock->flags.has(flag); });
}

/// A game shows the parts of its state as constant, but `state` is not.
void take_away(const AnyGame& game, const Denial& denial, void* state) {
    auto& hero = const_cast<Character&>(game->hero(state, 0));
    hero.locked = hero.locked | denial.moves;
    auto* stock = const_cast<AdventureState*>(game->adventure_state(state));
    if (stock == nullptr) return;
    stock->unlocked = stock->unlocked - denial.moves;
    for (const FlagId flag : denial.flags) stock->flags.clear(flag);
}

}  // namespace

Result<Denial> denial_of(const AnyGame& game, const WorldLayout& world, std::string_view name) {
    const MoveList& own_moves = game.rules().tuning().moves;
    Denial denial{ability_moves(name, own_moves)};
    std::set<std::string> flags;
    for (const WorldLayout::Room& room : world.rooms()) {
        if (room.things != nullptr)
            flags.insert(room.things->flags.begin(), room.things->flags.end());
    }
    if (std::any_of(flags.begin(), flags.end(),
                    [&](const std::string& flag) { return flag_id(flag) == flag_id(name); }))
        denial.flags.push_back(flag_id(name));
    std::set<std::string> fields;
    for (const NamedField& field : own_fields(game)) {
        fields.insert(field.name.substr(0, field.name.find_first_of(".[")));
        if (!name.empty() && names_field(name, field.name)) denial.fields.push_back(field.id);
    }
    if (!denial.empty()) return denial;

    std::set<std::string> moves;
    for (const std::string& move : ability_names(own_moves)) {
        if ((ability_moves(move, own_moves) & game.rules().enabled()).any()) moves.insert(move);
    }
    return Problem{"the game has no move, flag or field called '" + printable(name, 60) + '\'' +
                   listed("moves", moves) + listed("flags", flags) + listed("fields", fields)};
}

AnyGame game_without(const AnyGame& game, const Denial& denial) {
    if (denial.empty()) return game;
    return altered(game, [game, denial, start = game.start()](void* state, Events& events) {
        take_away(game, denial, state);
        if (changes_field(game, denial, start, state)) end_branch(events);
    });
}

AnyState start_without(const AnyGame& game, const Denial& denial) {
    AnyState start = game.start();
    take_away(game, denial, start.get());
    return start;
}

Skip judge_skip(Work& work, const AnyGame& game, const Denial& denial, const Script& script) {
    const AnyGame denied = game_without(game, denial);
    Playhead shadow{denied, start_without(denied, denial)};
    Playhead head{game, game.start()};
    bool touches = false;
    for (const Input& input : to_inputs(script)) {
        head.step(input);
        shadow.step(input);
        work.ticks += 2;
        // A hero that parts from its shadow has had some help.
        if (head.hero().body.position != shadow.hero().body.position) return Skip::fails;
        touches = touches || has_flag(game, denial, head.state().get());
    }
    if (!head.won()) return Skip::fails;
    return touches ? Skip::touches : Skip::clean;
}

Task<SearchResult> search_without(Work& work, const AnyGame& game, const Denial& denial,
                                  SearchOptions options) {
    const AnyGame denied = game_without(game, denial);
    const AnyState start = start_without(denied, denial);
    SearchResult found = co_await search_route(work, denied, start, options);
    if (found.verdict != RouteVerdict::beatable || denial.empty()) co_return found;
    const Skip skip = judge_skip(work, game, denial, found.witness);
    if (skip == Skip::clean) co_return found;

    // It came by the key, or would have started the move. Look for a route that keeps clear.
    const Alteration keep_clear = [&](void* state, Events& events) {
        if (has_flag(game, denial, state)) end_branch(events);
    };
    const AnyGame wary = altered(game, keep_clear);
    const AnyState true_start = wary.start();
    options.avoided = options.avoided | denial.moves;
    SearchResult clear = co_await search_route(work, wary, true_start, options);
    if (clear.verdict == RouteVerdict::beatable &&
        judge_skip(work, game, denial, clear.witness) == Skip::fails) {
        clear.verdict = RouteVerdict::undecided;
        clear.witness.clear();
    }
    if (clear.verdict != RouteVerdict::beatable && skip == Skip::touches) co_return found;
    co_return clear;
}

}  // namespace hangtime::detail::progress
