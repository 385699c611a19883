// Rollback: the exchange of inputs and hashes between peers, the filter that reports each event
// once although its tick may be run several times, and the search for a field that differs.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/rollback.hpp>

namespace hangtime {
namespace {

/// It leaves a match over a billion ticks before `Ticks` overflows.
constexpr std::int64_t max_rollback_start_tick = 1'000'000'000;

Input clamped_input(Input input) {
    constexpr Buttons all = Buttons::from_bits((1U << button_count) - 1);
    constexpr std::int8_t full = Input::stick_steps;
    return {input.held & all, input.pressed & all, input.released & all,
            std::clamp<std::int8_t>(input.stick_x, -full, full),
            std::clamp<std::int8_t>(input.stick_y, -full, full)};
}

std::uint16_t short_fingerprint(const FieldValue& field) {
    return static_cast<std::uint16_t>(Hasher{}.add(field.id, field.bits).value() >> 48);
}

bool is_same_event(const EventRecord& a, const EventRecord& b) {
    // A landing that a correction moves to the next surface is still that landing.
    const bool any_surface = a.type == Event::land || a.type == Event::bonk ||
                             a.type == Event::bump || a.type == Event::bounce ||
                             a.type == Event::wall_slide || a.type == Event::grab;
    return a.type == b.type && a.actor == b.actor && a.move == b.move &&
           (any_surface || (a.id == b.id && a.room == b.room));
}

}  // namespace

Result<> RollbackOptions::validate() const {
    struct Limit {
        const char* key;
        std::int64_t value, min, max;
    };
    const auto count = static_cast<std::int64_t>(players);
    for (const auto& [key, value, min, max] :
         {Limit{"players", count, 1, max_players},
          Limit{"local_player", static_cast<std::int64_t>(local_player), 0,
                std::max<std::int64_t>(count, 1) - 1},
          Limit{"window", window, 1, max_window},
          Limit{"input_delay", input_delay, 0, max_input_delay},
          Limit{"event_slack", event_slack, 0, max_window},
          Limit{"start_tick", start_tick, 0, max_rollback_start_tick}}) {
        if (value >= min && value <= max) continue;
        return Problem{.message = std::to_string(value) + " is out of range; use " +
                                  std::to_string(min) + " to " + std::to_string(max),
                       .key = key};
    }
    return {};
}

namespace detail {

Input InputExchange::Peer::input_at(Ticks when) const {
    if (when <= known) return inputs[slot(when)];
    Input prediction = inputs[slot(known)];
    prediction.pressed = prediction.released = {};
    return prediction;
}

InputExchange::InputExchange(const RollbackOptions& options, std::uint64_t start_hash)
    : options_{options},
      peers_(options.players),
      tick_{options.start_tick},
      confirmed_{options.start_tick} {
    for (Peer& peer : peers_) peer.known = peer.acknowledged = peer.tick = tick_;
    // The ticks of the delay have no input, and are sent like any others.
    peers_[options.local_player].known += options.input_delay;
    hashes_[slot(confirmed_)] = start_hash;
}

bool InputExchange::is_remote(std::size_t player) const {
    return player < peers_.size() && player != options_.local_player;
}

bool InputExchange::advance(Input local) {
    local.pressed = local.pressed | stalled_.pressed;
    local.released = local.released | stalled_.released;
    Peer& own = peers_[options_.local_player];
    for (std::size_t player = 0; player < peers_.size(); ++player) {
        const Peer& peer = peers_[player];
        if (is_remote(player) &&
            (tick_ - peer.known >= options_.window || own.known - peer.acknowledged >= history)) {
            stalled_ = local;
            return false;
        }
    }
    stalled_ = {};
    own.inputs[slot(++own.known)] = clamped_input(local);
    ++tick_;
    return true;
}

RollbackPacket InputExchange::packet_for(std::size_t player) const {
    HANGTIME_ASSERT(is_remote(player));
    const Peer& own = peers_[options_.local_player];
    const Peer& peer = peers_[player];
    RollbackPacket packet{.from = static_cast<std::uint8_t>(options_.local_player),
                          .to = static_cast<std::uint8_t>(player),
                          .tick = tick_,
                          .advantage = tick_ - peer.tick,
                          .acknowledged = peer.known,
                          .confirmed_tick = confirmed_,
                          .confirmed_hash = confirmed_hash(),
                          .first_tick = peer.acknowledged + 1};
    for (Ticks tick = packet.first_tick; tick <= own.known && packet.count < packet.inputs.size();
         ++tick) {
        packet.inputs[packet.count++] = own.input_at(tick);
    }
    return packet;
}

/// Whether a peer of this session could have sent it, at any time until now.
bool InputExchange::is_plausible(const RollbackPacket& packet) const {
    if (!is_remote(packet.from) || packet.to != options_.local_player) return false;
    if (packet.count > packet.inputs.size() || packet.fields.count > FieldPage::max_fields)
        return false;
    const Ticks start = options_.start_tick;
    const Ticks sent = peers_[options_.local_player].known;
    const Ticks furthest = sent + RollbackOptions::max_window + RollbackOptions::max_input_delay;
    const auto between = [](Ticks tick, Ticks min, Ticks max) {
        return tick >= min && tick <= max;
    };
    return between(packet.first_tick, start + 1, peers_[packet.from].known + 1) &&
           packet.first_tick + packet.count - 1 <= furthest &&
           between(packet.tick, start, furthest) && between(packet.advantage, -history, history) &&
           between(packet.acknowledged, start, sent) &&
           between(packet.confirmed_tick, start, packet.acknowledged) &&
           std::all_of(packet.inputs.begin(), packet.inputs.begin() + packet.count,
                       [](const Input& input) { return input == clamped_input(input); });
}

bool InputExchange::receive(const RollbackPacket& packet) {
    if (!is_plausible(packet)) return false;
    Peer& peer = peers_[packet.from];
    for (Ticks tick = peer.known + 1; tick < packet.first_tick + packet.count; ++tick) {
        const Input& input = packet.inputs[static_cast<std::size_t>(tick - packet.first_tick)];
        if (input != peer.input_at(tick)) mispredict(tick);
        peer.inputs[slot(tick)] = input;
        peer.known = tick;
    }
    peer.acknowledged = std::max(peer.acknowledged, packet.acknowledged);
    if (packet.tick >= peer.tick) {
        peer.tick = packet.tick;
        peer.advantage = packet.advantage;
    }
    // A pending hash is not replaced, or those of a peer that is ahead would never be compared.
    if (!peer.remote_hash)
        peer.remote_hash = RemoteHash{packet.confirmed_tick, packet.confirmed_hash};
    check_remote_hash(peer);
    return true;
}

void InputExchange::check_remote_hash(Peer& peer) {
    if (!peer.remote_hash || peer.remote_hash->tick > confirmed_) return;
    const auto [tick, hash] = *peer.remote_hash;
    peer.remote_hash.reset();
    if (confirmed_ - tick < history && hash != hashes_[slot(tick)])
        desync_ = std::min(desync_.value_or(tick), tick);
}

void InputExchange::confirm(std::uint64_t hash) {
    HANGTIME_ASSERT(confirmed_ < known_tick());
    hashes_[slot(++confirmed_)] = hash;
    for (Peer& peer : peers_) check_remote_hash(peer);
}

std::span<const Input> InputExchange::inputs_at(Ticks tick) {
    for (std::size_t player = 0; player < peers_.size(); ++player)
        row_[player] = peers_[player].input_at(tick);
    return {row_.data(), peers_.size()};
}

void InputExchange::mispredict(Ticks tick) {
    HANGTIME_ASSERT(tick > confirmed_);
    if (tick <= tick_) misprediction_ = std::min(misprediction_.value_or(tick), tick);
}

std::optional<Ticks> InputExchange::take_misprediction() {
    return std::exchange(misprediction_, std::nullopt);
}

Ticks InputExchange::known_tick() const {
    Ticks known = tick_;
    for (const Peer& peer : peers_) known = std::min(known, peer.known);
    return known;
}

// Each side's advantage is its lead plus the latency, which cancels in the difference.
Ticks InputExchange::lead() const {
    Ticks lead = 0;
    for (std::size_t player = 0; player < peers_.size(); ++player) {
        const Peer& peer = peers_[player];
        if (is_remote(player)) lead = std::max(lead, (tick_ - peer.tick - peer.advantage) / 2);
    }
    return lead;
}

EventFilter::EventFilter(Ticks window, Ticks slack) : slack_{slack} {
    const std::size_t capacity = static_cast<std::size_t>(window + slack + 1) * Events::capacity;
    reported_.reserve(2 * capacity);
    for (auto* list : {&report_.fresh, &report_.cancelled, &report_.confirmed})
        list->reserve(capacity);
}

void EventFilter::clear_report() {
    for (auto* list : {&report_.fresh, &report_.cancelled, &report_.confirmed}) list->clear();
    report_.dropped = 0;
}

void EventFilter::rewind(Ticks tick) {
    for (Reported& reported : reported_)
        reported.in_latest_run = reported.in_latest_run && reported.tick < tick;
}

void EventFilter::add(Ticks tick, const Events& events) {
    for (const EventRecord& event : events) {
        // The earliest and not the nearest, so that a run of similar events can shift as a whole.
        Reported* match = nullptr;
        for (Reported& reported : reported_) {
            if (reported.in_latest_run || std::abs(reported.tick - tick) > slack_) continue;
            if (is_same_event(reported.event, event) &&
                (match == nullptr || reported.tick < match->tick))
                match = &reported;
        }
        if (match != nullptr) {
            match->tick = tick;
            match->in_latest_run = true;
        } else {
            reported_.push_back({event, tick});
            report_.fresh.push_back(event);
        }
    }
}

// An event that a correction removed is kept for as long as another could bring it back.
void EventFilter::confirm(Ticks tick, const Events& events) {
    report_.confirmed.insert(report_.confirmed.end(), events.begin(), events.end());
    report_.dropped += events.dropped();
    std::erase_if(reported_, [&](const Reported& reported) {
        if (reported.tick + (reported.in_latest_run ? 0 : slack_) > tick) return false;
        if (!reported.in_latest_run) report_.cancelled.push_back(reported.event);
        return true;
    });
}

void FieldProbe::take(Ticks tick, std::vector<NamedField> fields) {
    *this = {};
    tick_ = tick;
    fields_ = std::move(fields);
}

FieldPage FieldProbe::next_page(std::size_t player) const {
    if (!tick_) return {};
    std::size_t& next = to_send_[player];
    if (next >= fields_.size()) next = 0;
    FieldPage page{*tick_, static_cast<std::uint32_t>(next)};
    while (page.count < FieldPage::max_fields && next < fields_.size())
        page.fingerprints[page.count++] = short_fingerprint(fields_[next++]);
    return page;
}

// Pages count only in order, so that the first difference is found. A list's length comes before
// its items, so up to there the two states have the same fields.
void FieldProbe::compare(std::size_t player, const FieldPage& page) {
    std::size_t& agreed = agreed_[player];
    if (page.tick != tick_ || page.first != agreed) return;
    for (std::size_t i = 0; i < page.count && agreed < fields_.size() && !differing_; ++i) {
        if (page.fingerprints[i] == short_fingerprint(fields_[agreed]))
            ++agreed;
        else
            differing_ = fields_[agreed].name;
    }
}

}  // namespace detail

Result<Rollback<AnyState>> start_rollback(const AnyGame& game, const AnyState& start,
                                          RollbackOptions options, Rollback<AnyState>::Step step) {
    if (game->stage_state(start.get()) != nullptr) options.players = game->players(start.get());
    options.start_tick = game->tick(start.get()).value_or(options.start_tick);
    return Rollback<AnyState>::from(game, start, options, std::move(step));
}

}  // namespace hangtime
