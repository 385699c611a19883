#include "analysis/progress/gates.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace hangtime::detail::progress {

/// The world's flags and abilities, one by one.
class GainNames {
public:
    using Named = std::pair<std::string, Gains>;

    explicit GainNames(const WorldLayout& world) {
        for (const WorldLayout::Room& room : world.rooms()) {
            for (const std::string& flag : room.things->flags)
                flags_.try_emplace(flag_id(flag), flag);
            for (const Ability& ability : room.things->abilities)
                moves_.try_emplace(ability.moves.bits(), ability.name);
        }
    }

    /// Moves come first.
    std::vector<Named> split(const Gains& gains) const {
        std::vector<Named> parts;
        for (const auto& [bits, name] : moves_) {
            const Moves moves = Moves::from_bits(bits);
            if ((moves & gains.moves).any()) parts.emplace_back(name, Gains{{}, moves});
        }
        for (const FlagId flag : gains.flags) {
            if (flags_.contains(flag)) parts.emplace_back(flags_.at(flag), Gains{{flag}});
        }
        return parts;
    }

private:
    std::map<FlagId, std::string> flags_;
    std::map<std::uint64_t, std::string> moves_;
};

std::vector<UnlockStep> order_of(const Chart& chart, const Planner& whole) {
    const GainNames names{chart.world()};
    std::vector<const Visit*> waiting;
    for (const Visit& visit : whole.visits()) waiting.push_back(&visit);
    std::vector<UnlockStep> order;
    std::vector<bool> opened(chart.world().rooms().size());
    bool has_goal = false;
    Gains had;
    for (Gains gained; order.empty() || gained.size() > 0;) {
        UnlockStep& step = order.emplace_back();
        for (const GainNames::Named& gain : names.split(gained)) step.gains.push_back(gain.first);
        std::sort(step.gains.begin(), step.gains.end());
        had = had.with(std::exchange(gained, {}));
        std::erase_if(waiting, [&](const Visit* visit) {
            if (!had.includes(*visit->gains)) return false;
            const std::size_t room = chart.sheet_of(visit->ledge).room;
            if (!opened[room]) step.rooms.push_back(room);
            opened[room] = true;
            for (const ChartLink& link : chart.ledge(visit->ledge).links) {
                if (link.gains.size() > 0) gained = gained.with(link.gains.without(had));
                if (link.kind == ChartLink::Kind::goal && !has_goal) step.goal = has_goal = true;
            }
            return true;
        });
        std::sort(step.rooms.begin(), step.rooms.end());
    }
    return order;
}

class GateFinder {
public:
    GateFinder(Work& work, Chart& chart, const Planner& whole)
        : work_{work}, chart_{chart}, whole_{whole}, names_{chart.world()} {}

    Task<std::vector<ProgressGate>> run();

private:
    using Name = std::tuple<std::size_t, ProgressGate::Kind, std::string>;
    /// The way through a gate that takes the fewest gains.
    struct Crossing {
        VisitId visit = 0;
        const ChartLink* link = nullptr;
    };

    std::vector<Name> gates_on(std::size_t room, const ChartLink& link) const;
    std::optional<Vec2> source_of(std::size_t room, const Gains& gain, Vec2 from) const;
    Vec2 position_of(const ProgressGate& gate, const ChartLink& link) const;
    Task<std::vector<std::string>> needs_of(const Name& gate, const Crossing& crossing);
    Task<bool> passes(const Name& gate, const Outset& from);

    Work& work_;
    Chart& chart_;
    const Planner& whole_;
    GainNames names_;
};

std::vector<GateFinder::Name> GateFinder::gates_on(std::size_t room, const ChartLink& link) const {
    std::vector<Name> gates;
    if (link.kind == ChartLink::Kind::goal) gates.emplace_back(room, ProgressGate::Kind::goal, "");
    if (link.to.room != room)
        gates.emplace_back(room, ProgressGate::Kind::room,
                           chart_.world().rooms()[link.to.room].name);
    if (link.gains.size() == 0) return gates;
    for (const GainNames::Named& gain : names_.split(link.gains)) {
        // A key just over the edge is the next room's.
        if (source_of(room, gain.second, link.take_off))
            gates.emplace_back(room, ProgressGate::Kind::gain, gain.first);
    }
    return gates;
}

/// The foot of the key, lasting switch or ability in a room that gives that, and is nearest.
std::optional<Vec2> GateFinder::source_of(std::size_t room, const Gains& gain, Vec2 from) const {
    const Things& things = *chart_.world().rooms()[room].things;
    std::optional<Vec2> nearest;
    const auto offer = [&](bool gives, const Box& bounds) {
        if (gives && (!nearest || length(bounds.feet() - from) < length(*nearest - from)))
            nearest = bounds.feet();
    };
    for (const Key& key : things.keys) offer(gain.includes({{key.flag}}), key.bounds);
    for (const Switch& one : things.switches)
        offer(one.seconds <= 0 && gain.includes({{one.flag}}), one.bounds);
    for (const Ability& ability : things.abilities)
        offer(ability.moves == gain.moves, ability.bounds);
    return nearest;
}

Vec2 GateFinder::position_of(const ProgressGate& gate, const ChartLink& link) const {
    const std::span<const WorldLayout::Room> rooms = chart_.world().rooms();
    for (const GainNames::Named& gain : names_.split(link.gains)) {
        if (gate.kind != ProgressGate::Kind::gain || gain.first != gate.name) continue;
        if (const std::optional<Vec2> source = source_of(gate.room, gain.second, link.take_off))
            return rooms[gate.room].origin() + *source;
    }
    return rooms[link.to.room].origin() + link.to.spot.position;
}

Task<std::vector<ProgressGate>> GateFinder::run() {
    std::map<Name, Crossing> crossings;
    const std::vector<Visit>& visits = whole_.visits();
    for (VisitId id = 0; id < visits.size(); ++id) {
        for (const ChartLink& link : chart_.ledge(visits[id].ledge).links) {
            for (const Name& gate : gates_on(chart_.sheet_of(visits[id].ledge).room, link)) {
                Crossing& best = crossings[gate];
                if (best.link == nullptr ||
                    visits[id].gains->size() < visits[best.visit].gains->size())
                    best = {id, &link};
            }
        }
    }
    std::vector<ProgressGate> gates;
    for (const auto& entry : crossings) {
        ProgressGate gate;
        std::tie(gate.room, gate.kind, gate.name) = entry.first;
        gate.position = position_of(gate, *entry.second.link);
        gate.needs = co_await needs_of(entry.first, entry.second);
        gates.push_back(std::move(gate));
    }
    co_return gates;
}

/// Takes away one thing after another, and gives back each that the gate turns out to need.
Task<std::vector<std::string>> GateFinder::needs_of(const Name& gate, const Crossing& crossing) {
    const std::vector<Visit>& visits = whole_.visits();
    const std::size_t room = std::get<0>(gate);
    VisitId entrance = crossing.visit;
    while (entrance != 0 && chart_.sheet_of(visits[visits[entrance].parent].ledge).room == room)
        entrance = visits[entrance].parent;
    Outset from;
    from.place = {room, chart_.ledge(visits[entrance].ledge).spots[0]};
    from.checkpoint = from.place;
    from.gains = *visits[entrance].gains;
    from.stays_in_room = true;

    const Cutout& cutout = chart_.cutout(room);
    const Gains had = visits[crossing.visit].gains->with(crossing.link->gains);
    std::vector<GainNames::Named> parts = names_.split({cutout.flags, cutout.moves & had.moves});
    std::erase_if(parts, [&](const GainNames::Named& part) {
        return std::get<1>(gate) == ProgressGate::Kind::gain && part.first == std::get<2>(gate);
    });
    // What the earliest crossing did without goes first, so that the list agrees with the order.
    std::stable_partition(parts.begin(), parts.end(),
                          [&](const GainNames::Named& part) { return !had.includes(part.second); });
    std::vector<std::string> needs;
    // Most gates need nothing.
    for (const GainNames::Named& part : parts) from.denied = from.denied.with(part.second);
    if (parts.empty()) co_return needs;
    const bool is_free = co_await passes(gate, from);
    if (is_free) co_return needs;
    from.denied = {};
    for (const GainNames::Named& part : parts) {
        from.denied = from.denied.with(part.second);
        const bool can = co_await passes(gate, from);
        if (can) continue;
        from.denied = from.denied.without(part.second);
        needs.push_back(part.first);
    }
    std::sort(needs.begin(), needs.end());
    co_return needs;
}

Task<bool> GateFinder::passes(const Name& gate, const Outset& from) {
    Planner planner{work_, chart_, from};
    planner.seeks = [&](const Visit& /*visit*/, const ChartLink& link) {
        const std::vector<Name> gates = gates_on(from.place.room, link);
        return std::find(gates.begin(), gates.end(), gate) != gates.end();
    };
    co_return co_await planner.strive_by_sheets();
}

Task<std::vector<ProgressGate>> gates_of(Work& work, Chart& chart, const Planner& whole) {
    GateFinder finder{work, chart, whole};
    co_return co_await finder.run();
}

}  // namespace hangtime::detail::progress
