#include "net/terms.hpp"

#include <algorithm>

#include <hangtime/analysis/level_hash.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime::net {
namespace {

/// It is compared last, as a level or a tuning that differs is the better thing to name.
constexpr std::string_view start_term = "starting state";
constexpr std::size_t max_shown_characters = 80;

/// Whether `char` has a sign differs between platforms.
void add_text(Hasher& hasher, std::string_view text) {
    hasher.add(text.size());
    for (const char byte : text) hasher.add(static_cast<unsigned char>(byte));
}

void add_properties(Hasher& hasher, const Properties& properties) {
    for (const Property& property : properties) {
        if (property.type == PropertyType::file) continue;
        add_text(hasher, property.name);
        add_text(hasher, property.value);
    }
}

/// With the scenery and the properties, which a game may read. Paths are left out, as each machine
/// has its own.
void add_level(Hasher& hasher, const Level& level) {
    hasher.add(level_hash(level), level.size);
    add_properties(hasher, level.properties);
    if (const auto& terrain = level.terrain_properties) {
        hasher.add(terrain->grids, terrain->by_id);
        for (const Properties& set : terrain->sets) add_properties(hasher, set);
    }
    for (const Pickup& pickup : level.pickups) {
        add_text(hasher, pickup.name);
        add_properties(hasher, pickup.properties);
    }
    for (const LevelObject& object : level.objects) {
        hasher.add(object.shape, object.links.to);
        for (const std::string* text : {&object.name, &object.kind, &object.meaning})
            add_text(hasher, *text);
        add_properties(hasher, object.properties);
    }
}

std::string hash_text(std::uint64_t hash) {
    std::string text = "hash ";
    for (int shift = 60; shift >= 16; shift -= 4) text += "0123456789abcdef"[hash >> shift & 15];
    return text;
}

Result<std::string> describe_level(const AnyGame& game) {
    const Atlas* atlas = game.facts().atlas;
    Hasher hasher;
    if (atlas == nullptr || atlas->rooms().size() == 1) {
        const auto level = game.facts().source ? game.facts().source : game.level();
        add_level(hasher, *level);
        // A title tells a player which level to choose, and is in the hash anyway.
        const std::string* title = find_property(level->properties, "title");
        return (title != nullptr ? '\'' + printable(*title, 32) + "', " : "") +
               format_number(level->size.x) + " by " + format_number(level->size.y) +
               " tiles with " + hash_text(hasher.value());
    }
    for (std::size_t room = 0; room < atlas->rooms().size(); ++room) {
        const auto level = atlas->level(room);
        if (!level) return level.error();
        const RoomInfo& info = atlas->rooms()[room];
        add_text(hasher.add(info.position, info.plane), info.name);
        add_level(hasher, **level);
    }
    return std::to_string(atlas->rooms().size()) + " rooms with " + hash_text(hasher.value());
}

std::string describe_keys(Tuning tuning) {
    Hasher hasher;
    const ParamTable table = params_of(tuning);
    for (const Param& param : table.params()) add_text(hasher, param.key);
    return std::to_string(table.params().size()) + " keys with " + hash_text(hasher.value());
}

std::string describe_moves(const MoveList& moves) {
    std::string names;
    for (const std::string& name : moves.names()) names += (names.empty() ? "" : ", ") + name;
    return names.empty() ? "none" : names;
}

std::string differs(std::string_view what, std::string_view host, std::string_view joiner) {
    return "the " + printable(what, max_shown_characters) + " differs: the host has " +
           printable(host, max_shown_characters) + ", and the joiner has " +
           printable(joiner, max_shown_characters);
}

std::optional<std::string> compare_term(const Hello& host, const Hello& joiner,
                                        std::string_view name) {
    const auto value_in = [&](const Hello& hello) {
        const auto term = std::find_if(hello.terms.begin(), hello.terms.end(),
                                       [&](const Term& each) { return each.name == name; });
        return term == hello.terms.end() || term->value.empty() ? "none" : term->value;
    };
    if (value_in(host) == value_in(joiner)) return std::nullopt;
    return differs(name, value_in(host), value_in(joiner));
}

std::optional<std::string> compare_tuning(const ParamValues& host, const ParamValues& joiner,
                                          const ParamTable& table) {
    if (host.size() != joiner.size())
        return differs("number of tuning keys", std::to_string(host.size()),
                       std::to_string(joiner.size()));
    std::optional<std::string> first;
    int more = 0;
    for (std::size_t i = 0; i < host.size(); ++i) {
        if (host[i] == joiner[i]) continue;
        const Param& param = table.params()[i];
        const auto shown = [&](double value) {
            return param.key + " = " +
                   (param.check(value) ? param.format(value) : format_number(value));
        };
        if (first)
            ++more;
        else
            first = differs("tuning", shown(host[i]), shown(joiner[i]));
    }
    if (more > 0) *first += " (and " + std::to_string(more) + " more)";
    return first;
}

}  // namespace

ParamValues values_of(Tuning tuning) {
    return params_of(tuning).values();
}

Result<Hello> hello_for(const AnyGame& game, const AnyState& start,
                        std::span<const Term> own_terms) {
    const Result<std::string> level = describe_level(game);
    if (!level) return level.error();
    const Tuning& tuning = game.rules().tuning();
    const auto number = [](auto value) { return std::to_string(value); };
    Hello hello{.tuning = values_of(tuning)};
    if (hello.tuning.size() > max_tuning_keys)
        return Problem{"a match's tuning may have at most " + number(max_tuning_keys) + " keys"};
    hello.terms = {
        {"build", "Hangtime " + number(HANGTIME_VERSION_MAJOR) + '.' +
                      number(HANGTIME_VERSION_MINOR) + '.' + number(HANGTIME_VERSION_PATCH) +
                      " with simulation " + number(simulation_version)},
        {"game", (game.is_stage() ? "Stage" : game.facts().name) + " version " +
                     number(game.facts().version)},
        {"list of the game's own moves", describe_moves(tuning.moves)},
        {"build's list of tuning keys", describe_keys(tuning)},
        {"tick rate", number(game.rules().tick_rate())},
        {"level", *level},
        {std::string{start_term}, hash_text(game.table().hash(start.get()))}};
    for (Term& term : hello.terms)
        term.value.resize(std::min(term.value.size(), MatchOptions::max_term_bytes));
    for (const Term& term : own_terms) {
        const auto is_named_so = [&](const Term& other) { return other.name == term.name; };
        if (std::any_of(hello.terms.begin(), hello.terms.end(), is_named_so))
            return Problem{"there is already a term named '" + printable(term.name) + "'"};
        hello.terms.push_back(term);
    }
    return hello;
}

std::optional<std::string> find_mismatch(const Hello& host, const Hello& joiner, Tuning tuning) {
    if (host.protocol != joiner.protocol) {
        return differs("build", "network protocol " + std::to_string(host.protocol),
                       "network protocol " + std::to_string(joiner.protocol));
    }
    for (const Hello* side : {&host, &joiner}) {
        for (const Term& term : side->terms) {
            if (term.name == start_term) continue;
            if (auto mismatch = compare_term(host, joiner, term.name)) return mismatch;
        }
    }
    if (auto mismatch = compare_tuning(host.tuning, joiner.tuning, params_of(tuning)))
        return mismatch;
    return compare_term(host, joiner, start_term);
}

}  // namespace hangtime::net
