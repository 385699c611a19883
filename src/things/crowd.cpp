// Characters that block. Each steps after those that it stands on or follows, and sees them where
// they have arrived. Two that close in share the gap by their speeds. So the order comes from where
// they are and what they do, and never from their indices.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include <hangtime/things/crowd.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime {
namespace {

/// Tiles of gap or overlap that count as touching.
constexpr double crowd_contact = 1e-6;
/// Tiles/s that a member may gain within one tick, as by a jump or a dash.
constexpr double sudden_speed = 60;

struct CrowdMember {
    Box start{};
    Box reach{};    ///< All that it may cover in this tick.
    double up = 1;  ///< -1 under flipped gravity.
    bool blocks = false;
    bool started = false;
    bool done = false;
    bool predicted = false;
    double run = 0;    ///< Tiles to the right that it would go, with nobody in its way.
    double carry = 0;  ///< The part of that which is its ground's.
};

/// Whether `lower` is wholly beyond the feet of `upper`.
bool is_below(const CrowdMember& lower, const CrowdMember& upper) {
    return upper.up > 0 ? lower.start.max.y <= upper.start.min.y + crowd_contact
                        : lower.start.min.y >= upper.start.max.y - crowd_contact;
}

bool share_column(const Box& a, const Box& b) {
    return a.min.x < b.max.x - crowd_contact && b.min.x < a.max.x - crowd_contact;
}

bool share_row(const Box& a, const Box& b) {
    return a.min.y < b.max.y - crowd_contact && b.min.y < a.max.y - crowd_contact;
}

/// Tiles between two members that are one above the other.
double head_gap(const CrowdMember& lower, const CrowdMember& upper) {
    return std::max(upper.start.min.y - lower.start.max.y, lower.start.min.y - upper.start.max.y);
}

bool can_lift(const CrowdMember& lower, const CrowdMember& upper) {
    return lower.up == upper.up && is_below(lower, upper) && share_column(lower.start, upper.start);
}

bool is_squeezed(const Body& body) {
    return body.crushed || body.stuck;
}

class CrowdTick {
public:
    CrowdTick(Crowd& crowd, const World& world, double seconds)
        : crowd_{crowd}, world_{world}, seconds_{seconds} {}

    void run();

private:
    struct Blocker {
        Box box;
        Vec2 velocity;
        std::uint32_t id;
    };

    /// The world with the others in it.
    class View final : public World {
    public:
        View(const World& world, std::span<const Blocker> blockers, bool loose)
            : world_{&world}, blockers_{blockers}, loose_{loose} {}

        void gather(const Box& area, SurfaceList& surfaces) const override {
            world_->gather(area, surfaces);
            for (const Blocker& blocker : blockers_)
                surfaces.add_box(blocker.box,
                                 {.id = blocker.id, .loose = loose_, .motion = {blocker.velocity}});
        }
        bool solid_at(Vec2 point, Layers mask) const override {
            return world_->solid_at(point, mask);
        }
        void sense(const Box& area, Layers mask, SensorList& sensors) const override {
            world_->sense(area, mask, sensors);
        }

    private:
        const World* world_;
        std::span<const Blocker> blockers_;
        bool loose_;
    };

    void advance(std::size_t index);
    void advance_below(std::size_t index);
    bool awaits_carrier(std::size_t index) const;
    void predict(std::size_t index);
    View view_for(std::size_t index, bool with_neighbours);
    View view_when_crushed(std::size_t index);
    std::optional<Blocker> arrived(std::size_t other, const CrowdMember& viewer) const;
    std::optional<Blocker> waiting(std::size_t other, const CrowdMember& viewer) const;
    double head_room(std::size_t index, double wanted) const;

    /// Calls `visit(other)` for each member that this one may meet, from the bottom left.
    template <class Visit>
    void each_near(std::size_t index, const Visit& visit) const {
        const CrowdMember& self = members_[index];
        if (!self.blocks) return;
        for (const std::size_t other : order_) {
            const CrowdMember& near = members_[other];
            if (other != index && near.blocks && near.reach.touches(self.reach) &&
                !(share_column(near.start, self.start) && share_row(near.start, self.start)))
                visit(other);
        }
    }

    Crowd& crowd_;
    const World& world_;
    double seconds_;
    FixedList<CrowdMember, Crowd::max_size> members_;
    FixedList<std::size_t, Crowd::max_size> order_;
    FixedList<Blocker, Crowd::max_size + 1> blockers_;  ///< Of the latest view.
};

void CrowdTick::run() {
    for (std::size_t i = 0; i < crowd_.size(); ++i) {
        CrowdMember member;
        if (const Body* body = crowd_.body(i)) {
            const double speed = length(body->velocity) + length(body->carried) + sudden_speed;
            member = {body->bounds(), body->bounds().grown(speed * seconds_ + body->size.y / 2),
                      body->up(), true};
        }
        members_.push(member);
        order_.push(i);
    }
    std::sort(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
        const auto key = [&](std::size_t i) {
            const CrowdMember& member = members_[i];
            const double feet = member.up > 0 ? member.start.min.y : -member.start.max.y;
            return std::tuple{feet, member.start.min.x, i};
        };
        return key(a) < key(b);
    });
    for (const std::size_t index : order_) advance(index);
}

void CrowdTick::advance(std::size_t index) {
    CrowdMember& self = members_[index];
    if (self.started) return;
    self.started = true;
    advance_below(index);
    each_near(index, [&](std::size_t other) {
        const CrowdMember& near = members_[other];
        if (near.done || !share_row(near.start, self.start) || awaits_carrier(other)) return;
        predict(index);
        predict(other);
        const double side = near.start.min.x > self.start.min.x ? 1 : -1;
        if (near.run * side > 0 || near.carry * side > 0) advance(other);
    });
    View view = view_for(index, true);
    if (!blockers_.empty() && is_squeezed(crowd_.predict(index, view)))
        view = view_when_crushed(index);
    crowd_.step(index, blockers_.empty() ? world_ : view);
    self.done = true;
}

void CrowdTick::advance_below(std::size_t index) {
    const CrowdMember& self = members_[index];
    each_near(index, [&](std::size_t other) {
        if (is_below(members_[other], self) && share_column(members_[other].start, self.start))
            advance(other);
    });
}

/// Whether one below it is itself waiting for others to step, so that it cannot yet go first.
bool CrowdTick::awaits_carrier(std::size_t index) const {
    bool waits = false;
    bool followed = false;
    each_near(index, [&](std::size_t other) {
        const CrowdMember& lower = members_[other];
        if (waits || lower.done || !can_lift(lower, members_[index])) return;
        waits = lower.started || (!std::exchange(followed, true) && awaits_carrier(other));
    });
    return waits;
}

void CrowdTick::predict(std::size_t index) {
    CrowdMember& self = members_[index];
    if (self.predicted) return;
    self.predicted = true;
    advance_below(index);
    if (self.done) return;
    const Body body = crowd_.predict(index, view_for(index, false));
    self.run = body.position.x - self.start.center().x;
    self.carry = body.grounded ? body.carried.x * seconds_ : 0;
    if (std::abs(self.run) < crowd_contact) self.run = 0;
}

CrowdTick::View CrowdTick::view_for(std::size_t index, bool with_neighbours) {
    const CrowdMember& self = members_[index];
    blockers_.clear();
    each_near(index, [&](std::size_t other) {
        if (!with_neighbours && !is_below(members_[other], self)) return;
        const std::optional<Blocker> blocker =
            members_[other].done ? arrived(other, self) : waiting(other, self);
        if (blocker) blockers_.push(*blocker);
    });
    return {world_, {blockers_.begin(), blockers_.size()}, false};
}

/// Nobody is crushed against another. One that is lifted stays in its column, where it is known to
/// have head room. If a platform is the cause, the others give way, and they overlap.
CrowdTick::View CrowdTick::view_when_crushed(std::size_t index) {
    const CrowdMember& self = members_[index];
    const std::size_t others = blockers_.size();
    for (const double x : {self.start.min.x, self.start.max.x}) {
        blockers_.push({{{x, self.reach.min.y}, {x, self.reach.max.y}},
                        {},
                        Crowd::first_id + static_cast<std::uint32_t>(index)});
    }
    View fenced{world_, {blockers_.begin(), blockers_.size()}, false};
    if (!is_squeezed(crowd_.predict(index, fenced))) return fenced;
    return {world_, {blockers_.begin(), others}, true};
}

/// One that has taken its tick. It moves only for those that it carries or lifts.
std::optional<CrowdTick::Blocker> CrowdTick::arrived(std::size_t other,
                                                     const CrowdMember& viewer) const {
    const Body* body = crowd_.body(other);
    const CrowdMember& member = members_[other];
    if (body == nullptr || !member.reach.touches(body->bounds()))
        return std::nullopt;  // teleported
    const Box box = body->bounds();
    const bool ridden = is_below(member, viewer) && share_column(member.start, viewer.start) &&
                        head_gap(member, viewer) <= crowd_contact;
    Vec2 moved;
    if (ridden || box.overlaps(viewer.start.grown(-crowd_contact))) {
        moved = {box.center().x - member.start.center().x,
                 viewer.up > 0 ? box.max.y - member.start.max.y : box.min.y - member.start.min.y};
    }
    return Blocker{box, moved / seconds_, Crowd::first_id + static_cast<std::uint32_t>(other)};
}

/// One that has yet to take its tick. It keeps its place, and its share of the gap. One overhead
/// is lifted, and so blocks only where a ceiling would stop it.
std::optional<CrowdTick::Blocker> CrowdTick::waiting(std::size_t other,
                                                     const CrowdMember& viewer) const {
    const CrowdMember& member = members_[other];
    Box box = member.start;
    if (can_lift(viewer, member)) {
        const double wanted = viewer.reach.max.y - viewer.start.max.y;
        const double room = head_room(other, wanted);
        if (room >= wanted) return std::nullopt;
        box = box.moved({0, room * viewer.up});
    } else if (share_row(box, viewer.start)) {
        const double side = box.min.x > viewer.start.min.x ? 1 : -1;
        const double gap = std::max(box.min.x - viewer.start.max.x, viewer.start.min.x - box.max.x);
        const double own = (viewer.run - viewer.carry) * side;
        const double theirs = (member.carry - member.run) * side;
        if (own > 0 && theirs > 0 && gap > 0)
            box = box.swept({-side * std::min(theirs, gap * theirs / (own + theirs)), 0});
    }
    return Blocker{box, {}, Crowd::first_id + static_cast<std::uint32_t>(other)};
}

/// How many tiles a member can be lifted, with all that is on it, up to `wanted`.
double CrowdTick::head_room(std::size_t index, double wanted) const {
    const CrowdMember& self = members_[index];
    const Body* body = crowd_.body(index);
    const std::optional<Hit> hit = box_cast(world_, self.start, {0, wanted * self.up},
                                            {body != nullptr ? body->mask : all_layers, false});
    double room = hit ? wanted * hit->fraction : wanted;
    std::optional<std::size_t> next;
    each_near(index, [&](std::size_t other) {
        if (!next && can_lift(self, members_[other])) next = other;
    });
    if (!next) return room;
    const double gap = std::max(head_gap(self, members_[*next]), 0.0);
    const double above = members_[*next].done ? 0 : head_room(*next, wanted);
    return std::min(room, gap + above);
}

class CharacterCrowd final : public Crowd {
public:
    CharacterCrowd(std::span<Character> characters, const Rules& rules,
                   std::span<const Input> inputs, Events& events)
        : characters_{characters}, rules_{rules}, inputs_{inputs}, events_{events} {}

    std::size_t size() const override { return characters_.size(); }
    const Body* body(std::size_t member) const override { return &characters_[member].body; }
    void step(std::size_t member, const World& world) override {
        const Events own = hangtime::step(characters_[member], rules_, input(member), world);
        for (EventRecord event : own) {
            event.actor = static_cast<std::uint8_t>(member);
            events_.push(event);
        }
        events_.add_dropped(own.dropped());
    }
    Body predict(std::size_t member, const World& world) const override {
        Character copy = characters_[member];
        hangtime::step(copy, rules_, input(member), world);
        return copy.body;
    }

private:
    Input input(std::size_t member) const {
        return member < inputs_.size() ? inputs_[member] : Input{};
    }

    std::span<Character> characters_;
    const Rules& rules_;
    std::span<const Input> inputs_;
    Events& events_;
};

}  // namespace

void step_crowd(Crowd& crowd, const World& world, double tick_seconds) {
    if (crowd.size() > Crowd::max_size) {
        abort_with({"a crowd holds up to " + std::to_string(Crowd::max_size) + " characters, not " +
                    std::to_string(crowd.size())});
    }
    CrowdTick{crowd, world, tick_seconds}.run();
}

Events step_crowd(std::span<Character> characters, const Rules& rules,
                  std::span<const Input> inputs, const World& world) {
    for (Character& character : characters) {
        if (!character.settled) settle(character, rules, world);
    }
    Events events;
    CharacterCrowd crowd{characters, rules, inputs, events};
    step_crowd(crowd, world, rules.tick_seconds());
    return events;
}

}  // namespace hangtime
