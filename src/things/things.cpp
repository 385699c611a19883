#include <algorithm>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

FlagId flag_id(std::string_view name) {
    if (name.empty()) return FlagId::none;
    Hasher hasher;
    for (const char letter : lower_case(name)) hasher.add(static_cast<unsigned char>(letter));
    return static_cast<FlagId>(hasher.value());
}

bool Things::empty() const {
    return keys.empty() && switches.empty() && doors.empty() && abilities.empty() &&
           crumbles.empty() && movers.empty() && portals.empty() && crates.empty() &&
           actors.empty() && ropes.empty() && pools.empty() && flips.empty() && zones.empty() &&
           replaced.empty() && !solid_players;
}

FlagId Things::flag(std::string_view name) {
    const FlagId id = flag_id(name);
    const auto same = [&](const std::string& known) { return flag_id(known) == id; };
    if (id != FlagId::none && std::none_of(flags.begin(), flags.end(), same))
        flags.emplace_back(name);
    return id;
}

}  // namespace hangtime
