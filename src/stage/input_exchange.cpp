#include <algorithm>
#include <string>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/rollback.hpp>

namespace hangtime {
namespace {

Input within_range(Input input) {
    constexpr Buttons all = Buttons::from_bits((1U << button_count) - 1);
    constexpr std::int8_t full = Input::stick_steps;
    return {input.held & all, input.pressed & all, input.released & all,
            std::clamp<std::int8_t>(input.stick_x, -full, full),
            std::clamp<std::int8_t>(input.stick_y, -full, full)};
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
          Limit{"start_tick", start_tick, 0, 1'000'000'000}}) {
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
    Input guess = inputs[slot(known)];
    guess.pressed = guess.released = {};
    return guess;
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
    own.inputs[slot(++own.known)] = within_range(local);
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
    if (packet.count > packet.inputs.size()) return false;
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
                       [](const Input& input) { return input == within_range(input); });
}

bool InputExchange::receive(const RollbackPacket& packet) {
    if (!is_plausible(packet)) return false;
    Peer& peer = peers_[packet.from];
    for (Ticks tick = peer.known + 1; tick < packet.first_tick + packet.count; ++tick) {
        const Input& input = packet.inputs[static_cast<std::size_t>(tick - packet.first_tick)];
        if (tick <= tick_ && input != peer.input_at(tick))
            mistake_ = std::min(mistake_.value_or(tick), tick);
        peer.inputs[slot(tick)] = input;
        peer.known = tick;
    }
    peer.acknowledged = std::max(peer.acknowledged, packet.acknowledged);
    if (packet.tick >= peer.tick) {
        peer.tick = packet.tick;
        peer.advantage = packet.advantage;
    }
    // One that waits is kept, or the claims of a peer who is ahead would never be reached.
    if (!peer.claim) peer.claim = Claim{packet.confirmed_tick, packet.confirmed_hash};
    check_claim(peer);
    return true;
}

void InputExchange::check_claim(Peer& peer) {
    if (!peer.claim || peer.claim->tick > confirmed_) return;
    const auto [tick, hash] = *peer.claim;
    peer.claim.reset();
    if (confirmed_ - tick < history && hash != hashes_[slot(tick)])
        desync_ = std::min(desync_.value_or(tick), tick);
}

void InputExchange::confirm(std::uint64_t hash) {
    hashes_[slot(++confirmed_)] = hash;
    for (Peer& peer : peers_) check_claim(peer);
}

std::span<const Input> InputExchange::inputs_at(Ticks tick) {
    for (std::size_t player = 0; player < peers_.size(); ++player)
        row_[player] = peers_[player].input_at(tick);
    return {row_.data(), peers_.size()};
}

std::optional<Ticks> InputExchange::take_mistake() {
    return std::exchange(mistake_, std::nullopt);
}

Ticks InputExchange::known_tick() const {
    Ticks known = tick_;
    for (const Peer& peer : peers_) known = std::min(known, peer.known);
    return known;
}

// Each side's advantage is its lead plus the time that a packet takes, which so cancels.
Ticks InputExchange::lead() const {
    Ticks lead = 0;
    for (std::size_t player = 0; player < peers_.size(); ++player) {
        const Peer& peer = peers_[player];
        if (is_remote(player)) lead = std::max(lead, (tick_ - peer.tick - peer.advantage) / 2);
    }
    return lead;
}

}  // namespace detail
}  // namespace hangtime
