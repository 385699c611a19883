#include "things/links.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include <hangtime/things/things.hpp>

namespace hangtime::detail {

void share_flags(std::span<Terminal> terminals, std::vector<Link> links) {
    std::sort(links.begin(), links.end());
    links.erase(std::unique(links.begin(), links.end()), links.end());
    std::vector<std::vector<std::size_t>> setters(terminals.size());
    for (const auto& [setter, waiter] : links) setters[waiter].push_back(setter);

    std::map<std::vector<std::size_t>, std::string> by_setters;
    for (std::size_t i = 0; i < terminals.size(); ++i) {
        if (setters[i].empty() || !terminals[i].flags.empty()) continue;
        const std::vector<std::string>& first = terminals[setters[i][0]].flags;
        const auto agrees = [&](std::size_t setter) {
            const std::vector<std::string>& own = terminals[setter].flags;
            return !own.empty() && flag_id(own[0]) == flag_id(first[0]);
        };
        const bool named = std::all_of(setters[i].begin(), setters[i].end(), agrees);
        terminals[i].flags.push_back(
            named ? first[0]
                  : by_setters.try_emplace(setters[i], '#' + terminals[i].id).first->second);
    }

    std::set<std::pair<std::size_t, FlagId>> given;
    for (const auto& [setter, waiter] : links) {
        std::vector<std::string>& flags = terminals[setter].flags;
        if (!flags.empty()) given.emplace(setter, flag_id(flags[0]));
        const std::string& flag = terminals[waiter].flags[0];
        if (given.emplace(setter, flag_id(flag)).second) flags.push_back(flag);
    }
}

std::vector<std::size_t> loose_ends(std::span<const Terminal> terminals) {
    std::unordered_set<FlagId> set;
    std::unordered_set<FlagId> awaited;
    for (const Terminal& terminal : terminals) {
        for (const std::string& flag : terminal.flags)
            (terminal.sets ? set : awaited).insert(flag_id(flag));
    }
    std::vector<std::size_t> loose;
    for (std::size_t i = 0; i < terminals.size(); ++i) {
        const Terminal& terminal = terminals[i];
        // A named flag comes first, and any other has both ends.
        if (terminal.flags.empty()
                ? terminal.sets
                : !(terminal.sets ? awaited : set).contains(flag_id(terminal.flags[0])))
            loose.push_back(i);
    }
    return loose;
}

}  // namespace hangtime::detail
