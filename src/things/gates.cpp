// Flags, switches, doors and crumbling blocks. The state lists only what is out of the ordinary.
#include <algorithm>
#include <cmath>
#include <set>

#include <hangtime/things/gates.hpp>

#include "base/state_fields.hpp"
#include "things/touch.hpp"

namespace hangtime {
namespace {

using detail::Doorway;

constexpr Layers gate_layers = 1;
constexpr FieldInfo gate_timer{InSearch::rough, 0, Range{0, field::count.legal->max}};

FlagId sort_key(FlagId flag) {
    return flag;
}
FlagId sort_key(const TimedFlag& timed) {
    return timed.flag;
}
std::uint32_t sort_key(const CrumbleTimer& timer) {
    return timer.index;
}
std::uint32_t sort_key(const Doorway& doorway) {
    return doorway.index;
}

/// Where the key is, or would go, in a sorted list.
template <class List, class SortKey>
auto sorted_position(List& list, SortKey key) {
    return std::partition_point(list.begin(), list.end(),
                                [&](const auto& item) { return sort_key(item) < key; });
}

template <class List, class SortKey>
auto* find_sorted(List& list, SortKey key) {
    const auto at = sorted_position(list, key);
    return at != list.end() && sort_key(*at) == key ? &*at : nullptr;
}

/// The item with the key of `fresh`, which is added if there is none.
template <class Item>
Item& find_or_insert(std::vector<Item>& list, const Item& fresh) {
    const auto at = sorted_position(list, sort_key(fresh));
    return at != list.end() && sort_key(*at) == sort_key(fresh) ? *at : *list.insert(at, fresh);
}

template <class List, class SortKey>
void erase_sorted(List& list, SortKey key) {
    if (find_sorted(list, key) != nullptr) list.erase(sorted_position(list, key));
}

/// Calls `update` for each item in order, and keeps those for which it returns true.
template <class Item, class Update>
void update_or_erase(std::vector<Item>& list, const Update& update) {
    auto kept = list.begin();
    for (Item& item : list) {
        if (update(item)) *kept++ = item;
    }
    list.erase(kept, list.end());
}

template <class List>
bool strictly_sorted(const List& list) {
    return std::adjacent_find(list.begin(), list.end(), [](const auto& a, const auto& b) {
               return sort_key(a) >= sort_key(b);
           }) == list.end();
}

/// Whether a grounded body, which came by `path`, has its feet on the block.
bool stands_on(const Body& body, Vec2 path, const Box& block) {
    const Box box = body.bounds();
    const double gap = body.flipped ? block.min.y - box.max.y : box.min.y - block.max.y;
    const Box trodden = box.swept({path.y == 0 ? -path.x : 0, 0}).grown(-touch_margin);
    return std::abs(gap) < touch_margin && trodden.min.x < block.max.x &&
           block.min.x < trodden.max.x;
}

}  // namespace

bool FlagState::has(FlagId flag) const {
    return find_sorted(lasting, flag) != nullptr || timer(flag) != nullptr;
}

const TimedFlag* FlagState::timer(FlagId flag) const {
    return find_sorted(timed, flag);
}

bool FlagState::set(FlagId flag) {
    if (flag == FlagId::none) return false;
    const bool was_clear = !has(flag);
    erase_sorted(timed, flag);
    find_or_insert(lasting, flag);
    return was_clear;
}

bool FlagState::set_for(FlagId flag, Ticks ticks) {
    if (flag == FlagId::none || find_sorted(lasting, flag) != nullptr) return false;
    const bool was_clear = timer(flag) == nullptr;
    Ticks& left = find_or_insert(timed, TimedFlag{flag}).left;
    left = std::max(left, ticks);
    return was_clear;
}

void FlagState::clear(FlagId flag) {
    erase_sorted(lasting, flag);
    erase_sorted(timed, flag);
}

static void describe(StateTable& table, TimedFlag& timed) {
    table.add("flag", timed.flag);
    table.add("left", timed.left, gate_timer);
}

static void describe(StateTable& table, CrumbleTimer& timer) {
    table.add("index", timer.index);
    table.add("left", timer.left, gate_timer);
    table.add("gone", timer.gone);
    table.add("occupied", timer.occupied, field::any);
}

static void describe(StateTable& table, Doorway& doorway) {
    table.add("index", doorway.index);
    table.add("occupied", doorway.occupied, field::any);
}

void describe(StateTable& table, FlagState& flags) {
    table.add("lasting", flags.lasting);
    table.add("timed", flags.timed);
}

void describe(StateTable& table, GateState& state) {
    table.add("crumbles", state.crumbles);
    table.add("doorways", state.doorways);
}

Gates::Gates(const Things& things)
    : switches_{things.switches},
      doors_{things.doors},
      crumbles_{things.crumbles},
      switch_index_{bounds_of(switches_)} {
    std::vector<Box> solids = bounds_of(doors_);
    for (const Crumble& block : crumbles_) solids.push_back(block.bounds);
    solid_index_ = BoxIndex{solids};

    for (std::uint32_t i = 0; i < things.flags.size(); ++i)
        names_.emplace_back(flag_id(things.flags[i]), i);
    std::sort(names_.begin(), names_.end());

    std::set<FlagId> settable;
    for (const Key& key : things.keys) settable.insert(key.flag);
    for (const Switch& one : switches_) settable.insert(one.flag);
    settable_flags_ = settable.size();
}

void Gates::reserve(GateState& state, FlagState& flags) const {
    state.crumbles.reserve(crumbles_.size());
    state.doorways.reserve(doors_.size());
    flags.lasting.reserve(flags.lasting.size() + settable_flags_);
    flags.timed.reserve(flags.timed.size() + std::min(settable_flags_, switches_.size()));
}

Result<> Gates::validate(const GateState& state, const FlagState& flags) const {
    const auto also_lasts = [&](const TimedFlag& timed) {
        return find_sorted(flags.lasting, timed.flag) != nullptr;
    };
    if (!strictly_sorted(flags.lasting) || !strictly_sorted(flags.timed) ||
        flags.has(FlagId::none) || std::any_of(flags.timed.begin(), flags.timed.end(), also_lasts))
        return Problem{"the state's flags are out of order, repeated or 0"};
    const auto fits = [](const auto& list, std::size_t count) {
        return strictly_sorted(list) && (list.empty() || list.back().index < count);
    };
    if (!fits(state.crumbles, crumbles_.size()))
        return Problem{"the state's crumbling blocks are not this level's"};
    if (!fits(state.doorways, doors_.size()))
        return Problem{"the state's doors are not this level's"};
    return {};
}

void Gates::advance(GateState& state, FlagState& flags, int tick_rate, EventRecord like,
                    Events& events) const {
    update_or_erase(flags.timed, [&](TimedFlag& timed) {
        if (count_down(timed.left)) return true;
        report(Event::flag_off, timed.flag, like, events);
        return false;
    });
    update_or_erase(state.doorways,
                    [](Doorway& doorway) { return std::exchange(doorway.occupied, false); });
    update_or_erase(state.crumbles, [&](CrumbleTimer& timer) {
        const Crumble& block = crumbles_[timer.index];
        const bool occupied = std::exchange(timer.occupied, false);
        count_down(timer.left);
        if (timer.left > 0) return true;
        if (timer.gone) return occupied || block.returns <= 0;
        timer = {timer.index, to_ticks(block.returns, tick_rate), true};
        events.push({Event::crumble, like.actor, like.tick, block.bounds.center(), 0, timer.index});
        return true;
    });
}

void Gates::occupy(GateState& state, const FlagState& flags, const Body& body, Vec2 path,
                   int tick_rate) const {
    if ((body.mask & gate_layers) == 0) return;
    const Box inside = body.bounds().grown(-touch_margin);
    solid_index_.each(body.bounds().swept(-path).grown(touch_margin), [&](std::uint32_t solid) {
        if (solid < doors_.size()) {
            if (doors_[solid].bounds.overlaps(inside) && door_open(state, flags, solid))
                find_or_insert(state.doorways, Doorway{solid}).occupied = true;
            return;
        }
        const auto index = static_cast<std::uint32_t>(solid - doors_.size());
        const Box& block = crumbles_[index].bounds;
        if (CrumbleTimer* timer = find_sorted(state.crumbles, index))
            timer->occupied = timer->occupied || (timer->gone && block.overlaps(inside));
        else if (body.grounded && stands_on(body, path, block))
            shake(state, index, tick_rate);
    });
}

void Gates::shake(GateState& state, std::uint32_t crumble, int tick_rate) const {
    HANGTIME_ASSERT(crumble < crumbles_.size());
    find_or_insert(state.crumbles,
                   CrumbleTimer{crumble, to_ticks(crumbles_[crumble].delay, tick_rate)});
}

void Gates::press(FlagState& flags, const Box& box, Vec2 path, int tick_rate, EventRecord like,
                  Events& events) const {
    const Box reach = box.grown(touch_margin);
    switch_index_.each(reach.swept(-path), [&](std::uint32_t index) {
        const Switch& one = switches_[index];
        if (one.flag == FlagId::none || find_sorted(flags.lasting, one.flag) != nullptr ||
            !first_overlap(reach.moved(-path), path, one.bounds))
            return;
        const Ticks ticks = to_ticks(one.seconds, tick_rate);
        // One that is held down was wound up in the last tick.
        const TimedFlag* timer = flags.timer(one.flag);
        if (timer == nullptr || ticks == 0 || timer->left < ticks - 1)
            events.push({Event::switch_on, like.actor, like.tick, one.bounds.feet(), 0, index});
        if (ticks == 0 ? flags.set(one.flag) : flags.set_for(one.flag, ticks))
            report(Event::flag_on, one.flag, like, events);
    });
}

void Gates::raise(FlagState& flags, FlagId flag, EventRecord like, Events& events) const {
    if (flags.set(flag)) report(Event::flag_on, flag, like, events);
}

void Gates::report(Event type, FlagId flag, EventRecord like, Events& events) const {
    const auto name =
        std::lower_bound(names_.begin(), names_.end(), std::pair{flag, std::uint32_t{0}});
    if (name == names_.end() || name->first != flag) return;
    like.type = type;
    like.id = name->second;
    events.push(like);
}

bool Gates::door_open(const GateState& state, const FlagState& flags, std::size_t door) const {
    HANGTIME_ASSERT(door < doors_.size());
    return flags.has(doors_[door].flag) != doors_[door].inverted ||
           find_sorted(state.doorways, door) != nullptr;
}

CrumbleStatus Gates::crumble_status(const GateState& state, std::size_t crumble,
                                    int tick_rate) const {
    const CrumbleTimer* timer = find_sorted(state.crumbles, crumble);
    if (timer == nullptr) return {};
    const Crumble& block = crumbles_[crumble];
    const Ticks all = to_ticks(timer->gone ? block.returns : block.delay, tick_rate);
    return {timer->gone ? CrumblePhase::gone : CrumblePhase::shaking,
            all > 0 ? std::max(1 - 1.0 * timer->left / all, 0.0) : 0};
}

/// Calls `visit(box, id)` for each closed door and standing block that touches the area.
template <class Visit>
void Gates::each_solid(const GateState& state, const FlagState& flags, const Box& area,
                       const Visit& visit) const {
    solid_index_.each(area, [&](std::uint32_t solid) {
        if (solid < doors_.size()) {
            if (!door_open(state, flags, solid)) visit(doors_[solid].bounds, first_door_id + solid);
            return;
        }
        const auto index = static_cast<std::uint32_t>(solid - doors_.size());
        const CrumbleTimer* timer = find_sorted(state.crumbles, index);
        if (timer == nullptr || !timer->gone)
            visit(crumbles_[index].bounds, first_crumble_id + index);
    });
}

void Gates::gather(const GateState& state, const FlagState& flags, const Box& area,
                   SurfaceList& surfaces) const {
    each_solid(state, flags, area, [&](const Box& box, std::uint32_t id) {
        surfaces.add_box(box, {.id = id, .layers = gate_layers});
    });
}

bool Gates::solid_at(const GateState& state, const FlagState& flags, Vec2 point,
                     Layers mask) const {
    return (mask & gate_layers) != 0 && !surely_empty(state, flags, {point, point});
}

bool Gates::surely_empty(const GateState& state, const FlagState& flags, const Box& area) const {
    bool empty = true;
    each_solid(state, flags, area, [&](const Box&, std::uint32_t) { empty = false; });
    return empty;
}

}  // namespace hangtime
