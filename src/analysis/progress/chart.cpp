#include "analysis/progress/chart.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace hangtime::detail::progress {
namespace {

/// Crates can be arranged in more ways than a check could survey.
constexpr std::size_t max_sheets_in_room = 1024;
/// So all the surveys of a room with its crates moved share one part in so many of the budget.
constexpr std::size_t crate_budget_parts = 10;

Gains common(const Gains& gains, const Cutout& cutout) {
    Gains both{{}, gains.moves & cutout.moves};
    for (const FlagId flag : cutout.flags) {
        if (std::binary_search(gains.flags.begin(), gains.flags.end(), flag))
            both.flags.push_back(flag);
    }
    return both;
}

/// What a hero that lacks it may yet come by there. To deny the rest changes nothing.
Gains on_offer(const Gains& denied, const Cutout& cutout) {
    const Things& things = cutout.adventure.things();
    Gains offered{{}, denied.moves - cutout.moves};
    for (const Ability& ability : things.abilities)
        offered.moves = offered.moves | (ability.moves & denied.moves);
    for (const FlagId flag : denied.flags) {
        const auto sets = [&](const auto& thing) { return thing.flag == flag; };
        if (std::any_of(things.keys.begin(), things.keys.end(), sets) ||
            std::any_of(things.switches.begin(), things.switches.end(), sets))
            offered.flags.push_back(flag);
    }
    return offered;
}

/// Whether it has a state that lasts, and that a sheet does not tell apart.
bool has_a_memory(const WorldLayout::Room& room, Flags<Persist> persist) {
    const Things& things = *room.things;
    const std::vector<Platform>& platforms = room.level->platforms;
    const auto any = [](const auto& list, const auto& test) {
        return std::any_of(list.begin(), list.end(), test);
    };
    const bool carries = any(things.movers, [](const Mover& one) { return !one.hazard; }) ||
                         any(platforms, [](const Platform& one) { return one.period() > 0; });
    return (!things.crates.empty() && (carries || persist.has(Persist::crates))) ||
           (!things.actors.empty() && persist.has(Persist::enemies)) ||
           any(things.crumbles, [](const Crumble& block) { return block.returns == 0; }) ||
           any(things.movers,
               [](const Mover& one) { return !one.path.returns && !one.path.loops; }) ||
           any(platforms, [](const Platform& one) { return one.period() > 0 && !one.repeats(); });
}

bool has_a_timer_across_rooms(const WorldLayout& world) {
    std::multimap<FlagId, const Things*> timers;
    for (const WorldLayout::Room& room : world.rooms()) {
        for (const Switch& one : room.things->switches) {
            if (one.seconds > 0) timers.emplace(one.flag, room.things);
        }
    }
    return std::any_of(world.rooms().begin(), world.rooms().end(), [&](const auto& room) {
        const auto is_timed_elsewhere = [&](const auto& thing) {
            const auto [first, last] = timers.equal_range(thing.flag);
            return std::any_of(first, last,
                               [&](const auto& one) { return one.second != room.things; });
        };
        const Things& things = *room.things;
        return std::any_of(things.doors.begin(), things.doors.end(), is_timed_elsewhere) ||
               std::any_of(things.movers.begin(), things.movers.end(), is_timed_elsewhere);
    });
}

}  // namespace

Chart::Chart(Work& work, const AnyGame& game, const WorldLayout& world)
    : work_{work},
      game_{game},
      world_{world},
      surveys_{work},
      cutouts_(world.rooms().size()),
      sheets_in_room_(world.rooms().size()),
      crate_states_(world.rooms().size()),
      rooms_interact_{has_a_timer_across_rooms(world)} {
    const RoomSettings usual = read_room_settings(*world.rooms()[world.start()].level);
    for (const WorldLayout::Room& room : world.rooms()) {
        taken_.resize(taken_.size() + room.level->pickups.size());
        const RoomSettings settings = read_room_settings(*room.level, usual);
        respawns_at_entrance_.push_back(settings.respawn_at_entrance);
        rooms_interact_ = rooms_interact_ || has_a_memory(room, settings.persist);
        for (const Door& door : room.things->doors) {
            if (door.inverted) harmful_ = harmful_.with({{door.flag}});
        }
    }
}

Place Chart::start() const {
    const AdventureState state = adventure().start();
    return {state.room, {state.hero().body.position, state.hero().body.flipped}};
}

// Finding a place.

Sheet Chart::blank_sheet(const Place& place, const Gains& gains, const Gains& denied) const {
    const Cutout& own = cutout(place.room);
    return {place.room, common(gains, own), on_offer(denied, own), place.crates};
}

std::uint64_t Chart::key_of(const Sheet& sheet) {
    Hasher key;
    key.add(sheet.room, sheet.gains, sheet.denied);
    for (const Vec2 crate : sheet.crates) key.add(std::round(2 * crate.x), std::round(2 * crate.y));
    return key.value();
}

std::optional<LedgeId> Chart::find(const Place& place, const Gains& gains,
                                   const Gains& denied) const {
    if (!cutouts_[place.room]) return std::nullopt;
    const auto sheet = sheet_by_key_.find(key_of(blank_sheet(place, gains, denied)));
    if (sheet == sheet_by_key_.end()) return std::nullopt;
    const auto& ledges = sheets_[sheet->second].ledges;
    const auto ledge = ledges.find(place.spot.key());
    return ledge != ledges.end() ? std::optional{ledge->second} : std::nullopt;
}

Task<std::optional<LedgeId>> Chart::locate(const Place& place, const Gains& gains,
                                           const Gains& denied) {
    if (!cutouts_[place.room]) {
        Result<Cutout> cut = Cutout::of(adventure(), world_, place.room);
        if (cut) cutouts_[place.room] = std::move(cut).value();
    }
    if (cutouts_[place.room]) {
        Sheet blank = blank_sheet(place, gains, denied);
        const std::uint64_t key = key_of(blank);
        if (!sheet_by_key_.contains(key) &&
            sheets_in_room_[place.room].size() < max_sheets_in_room) {
            sheet_by_key_[key] = static_cast<std::uint32_t>(sheets_.size());
            sheets_in_room_[place.room].push_back(&sheets_.emplace_back(std::move(blank)));
        }
        if (sheet_by_key_.contains(key))
            co_await sketch(sheet_by_key_[key], place.spot);
        else
            outgrow({RoomLimit::Kind::arrangements, place.room, max_sheets_in_room});
    }
    const std::optional<LedgeId> found = find(place, gains, denied);
    if (!found) cut_short(place.room, SearchLimit::states);
    co_return found;
}

/// Puts a spot on a sheet, unless it is there.
Task<> Chart::sketch(std::uint32_t sheet, Spot spot) {
    const Sheet& on = sheets_[sheet];
    if (on.ledges.contains(spot.key())) co_return;
    // There are many ways to leave crates, and few that open anything to the other moves.
    SurveyRequest request{.look = on.crates.empty() ? Look::full : Look::plain, .sketch = true};
    request.starts.push_back(spot);
    complete(request, on);
    const std::optional<Spot> anchor =
        on.crates.empty() ? find_anchor(work_, cutout(on.room), request) : std::nullopt;
    if (anchor) {
        request.starts[0] = *anchor;
        co_await survey(sheet, request);
        if (on.ledges.contains(spot.key())) co_return;
        request.starts[0] = spot;
        request.known = on.tiles;
    }
    co_await survey(sheet, request);
}

Task<> Chart::look_closer(const std::vector<LedgeId>& ledges, Look look) {
    for (const LedgeId id : ledges) ledges_[id].look = look;
    const SurveyRequest request{.look = look};
    co_await look_together(ledges, request);
}

Task<> Chart::look_together(const std::vector<LedgeId>& ledges, SurveyRequest request) {
    const std::uint32_t sheet = ledges_[ledges[0]].sheet;
    for (const LedgeId id : ledges) {
        // A tile at its end may be one on which the hero only just stands.
        const std::vector<Spot>& spots = ledges_[id].spots;
        request.starts.push_back(spots[spots.size() / 2]);
    }
    complete(request, sheets_[sheet]);
    co_await survey(sheet, request);
}

/// Fills in the rest of a request from its sheet.
void Chart::complete(SurveyRequest& request, const Sheet& on) const {
    request.gains = on.gains;
    request.denied = on.denied;
    request.crates = on.crates;
    // Sheets that differ only in moves that it does without then share a survey.
    if (cutout(on.room).adventure.things().abilities.empty())
        request.gains.moves = request.gains.moves - request.unused_moves();
    std::set<LedgeId> own;
    for (const Spot& start : request.starts) {
        if (const auto ledge = on.ledges.find(start.key()); ledge != on.ledges.end())
            own.insert(ledge->second);
    }
    for (const std::uint64_t tile : on.tiles) {
        if (!own.contains(on.ledges.at(tile))) request.known.push_back(tile);
    }
}

Task<> Chart::survey(std::uint32_t sheet, const SurveyRequest& request) {
    const Sheet& on = sheets_[sheet];
    const std::size_t crate_budget = work_.search.max_states / crate_budget_parts;
    if (!on.crates.empty() && crate_states_[on.room] >= crate_budget) {
        outgrow({RoomLimit::Kind::crate_states, on.room, crate_budget});
        co_return;
    }
    const Survey* made = co_await surveys_.get(cutout(on.room), request);
    if (!on.crates.empty()) crate_states_[on.room] += made->states;
    merge(sheet, *made, request.starts.size());
}

void Chart::cut_short(std::size_t room, SearchLimit limit) {
    work_.note(limit);
    if (!cut_short_in_) cut_short_in_ = room;
}

void Chart::outgrow(const RoomLimit& limit) {
    if (work_.stopped_by == SearchLimit::none) work_.room_limit = limit;
    cut_short(limit.room, SearchLimit::states);
}

// Taking a survey in.

void Chart::merge(std::uint32_t sheet, const Survey& survey, std::size_t starts) {
    const Sheet& on = sheets_[sheet];
    if (survey.stopped_by != SearchLimit::none) cut_short(on.room, survey.stopped_by);
    const std::vector<std::size_t>& pickups = cutout(on.room).pickups;
    for (std::size_t i = 0; i < pickups.size() && on.denied.size() == 0; ++i) {
        if (survey.taken.has(i)) taken_[pickups[i]] = true;
    }

    // The starts go last, so that one on firm ground joins its ledge.
    std::vector<LedgeId> ids(survey.ledges.size());
    for (std::size_t i = ids.size(); i-- > 0;)
        ids[i] = merge_ledge(sheet, survey.ledges[i], i >= starts);

    for (const Survey::Hop& hop : survey.hops) {
        ChartLink link =
            hop.to_outlet
                ? link_to(sheet, survey.outlets[hop.to])
                : ChartLink{
                      .to = {on.room, {hop.landing, survey.ledges[hop.to][0].flipped}, on.crates},
                      .ledge = ids[hop.to]};
        link.take_off = hop.take_off;
        link.stopovers = hop.stopovers;
        if (link.ledge != ids[hop.from]) add_link(ids[hop.from], std::move(link));
    }
}

/// Spots that lead to one another join the first ledge that has any of them.
LedgeId Chart::merge_ledge(std::uint32_t sheet, const std::vector<Spot>& spots, bool firm) {
    Sheet& on = sheets_[sheet];
    const auto known = std::find_if(spots.begin(), spots.end(), [&](const Spot& spot) {
        return on.ledges.contains(spot.key());
    });
    if (known == spots.end()) ledges_.push_back({sheet});
    const LedgeId id =
        known != spots.end() ? on.ledges[known->key()] : static_cast<LedgeId>(ledges_.size() - 1);
    for (const Spot& spot : spots) {
        const auto [entry, is_new] = on.ledges.try_emplace(spot.key(), id);
        const auto tile = std::lower_bound(on.tiles.begin(), on.tiles.end(), spot.key());
        if (firm && (tile == on.tiles.end() || *tile != spot.key()))
            on.tiles.insert(tile, spot.key());
        if (is_new) {
            ++size_;
            ledges_[id].spots.push_back(spot);
            if (!ledges_[id].checkpoint) ledges_[id].checkpoint = checkpoint_at(on.room, spot);
        } else if (const LedgeId other = entry->second; other != id) {
            const ChartLink there{
                .take_off = spot.position, .to = {on.room, spot, on.crates}, .ledge = other};
            const ChartLink back{
                .take_off = known->position, .to = {on.room, *known, on.crates}, .ledge = id};
            add_link(id, there);
            add_link(other, back);
        }
    }
    return id;
}

ChartLink Chart::link_to(std::uint32_t sheet, const Outlet& outlet) const {
    const Sheet& on = sheets_[sheet];
    const Cutout& own = cutout(on.room);
    ChartLink link{.to = {on.room, outlet.spot, outlet.crates.empty() ? on.crates : outlet.crates},
                   .gains = outlet.gains};
    if (outlet.kind == Outlet::Kind::goal) link.kind = ChartLink::Kind::goal;
    if (outlet.kind == Outlet::Kind::death) link.kind = ChartLink::Kind::death;
    if (outlet.kind == Outlet::Kind::portal)
        link.to = {own.portals[outlet.portal].to_room, {own.portals[outlet.portal].exit}};
    if (outlet.kind != Outlet::Kind::spot) return link;

    const Vec2 middle =
        Cutout::corner + outlet.spot.position + Vec2{0, game_.rules().tuning().body.height / 2};
    for (std::size_t i = 0; i < own.others.size() && !own.room.contains(middle); ++i) {
        if (!own.others[i].contains(middle)) continue;
        link.to = {own.other_rooms[i], outlet.spot};
        link.to.spot.position += Cutout::corner - own.others[i].min;
        return link;
    }
    const auto known = on.ledges.find(outlet.spot.key());
    if (known != on.ledges.end() && outlet.crates.empty() && outlet.gains.size() == 0)
        link.ledge = known->second;
    return link;
}

void Chart::add_link(LedgeId from, ChartLink link) {
    std::deque<ChartLink>& links = ledges_[from].links;
    const auto span = [](const ChartLink& one) {
        return length(one.to.spot.position - one.take_off);
    };
    for (ChartLink& old : links) {
        if (old.kind != link.kind || old.ledge != link.ledge || old.gains != link.gains) continue;
        const bool same = link.ledge || link.kind != ChartLink::Kind::hop ||
                          (old.to.room == link.to.room && old.to.crates == link.to.crates &&
                           old.to.spot.key() == link.to.spot.key());
        if (!same) continue;
        if (link.ledge && span(link) < span(old)) old = std::move(link);
        return;
    }
    links.push_back(std::move(link));
    ++size_;
}

/// One that the hero touches from that tile, or from which it comes down on it.
std::optional<Spot> Chart::checkpoint_at(std::size_t room, const Spot& spot) const {
    if (spot.flight) return std::nullopt;
    const Level& level = *world_.rooms()[room].level;
    const BodyParams& body = game_.rules().tuning().body;
    const Box tile =
        Box::standing_at({std::floor(spot.position.x) + 0.5, spot.position.y}, {1, body.height});
    for (const Box& checkpoint : level.checkpoints) {
        Box below = checkpoint;
        while (below.min.y > 0 &&
               level.tiles.at(static_cast<int>(below.center().x),
                              static_cast<int>(std::ceil(below.min.y)) - 1) == Tile::empty)
            below.min.y = std::ceil(below.min.y) - 1;
        if (!(spot.flipped ? checkpoint : below).overlaps(tile)) continue;
        const double y = spot.flipped ? checkpoint.max.y - body.height : checkpoint.min.y;
        return Spot{{checkpoint.center().x, y}, spot.flipped};
    }
    return std::nullopt;
}

}  // namespace hangtime::detail::progress
