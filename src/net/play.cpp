#include "net/play.hpp"

#include <algorithm>
#include <utility>

#include "net/terms.hpp"

namespace hangtime::net {
namespace {

/// How far past our tick the other player's next input can be.
constexpr Ticks max_peer_reach =
    RollbackOptions::max_window + 2 * RollbackOptions::max_input_delay + 1;

}  // namespace

Play::Play(const AnyGame& game, const AnyState& start, const RollbackOptions& options)
    : options_{options},
      start_{start},
      changes_{{.tick = 0, .game = game}},
      rollback_{Rollback<AnyState>::from(game, start, options,
                                         [this](AnyState& state, std::span<const Input> inputs) {
                                             return step(state, inputs);
                                         })
                    .value()},
      recorded_{start},
      recorder_{game, start.get()} {}

bool Play::advance(const Input& local) {
    const Ticks confirmed = confirmed_tick();
    steps_ = 0;
    bool took = false;
    if (rollback_.tick() < last_tick_) {
        took = rollback_.advance(local);
        if (!took) ++stats_.stalls;
    } else {
        rollback_.catch_up();
    }
    if (const Ticks again = took ? steps_ - 1 : steps_; again > 0) {
        ++stats_.rollbacks;
        stats_.ticks_run_again += again;
        stats_.longest_rollback = std::max(stats_.longest_rollback, again);
    }

    newly_confirmed_.clear();
    for (Ticks tick = confirmed + 1; tick <= confirmed_tick(); ++tick) record(tick);
    while (changes_.size() > 1 && changes_[1].tick <= confirmed_tick()) changes_.pop_front();
    return took;
}

const Play::Change& Play::change_at(Ticks tick) const {
    return *std::find_if(changes_.rbegin(), std::prev(changes_.rend()),
                         [&](const Change& change) { return change.tick <= tick; });
}

bool Play::restarts_at(Ticks tick) const {
    const Change& change = change_at(tick);
    return change.restart && change.tick == tick;
}

Events Play::step(AnyState& state, std::span<const Input> inputs) {
    const Ticks tick = rollback_.running_tick();
    ++steps_;
    inputs_at(tick) = {inputs[host], inputs[joiner]};
    if (restarts_at(tick)) state = start_;
    return game_at(tick)->step(state.get(), inputs);
}

void Play::record(Ticks tick) {
    const AnyGame& game = game_at(tick);
    if (restarts_at(tick)) {
        previous_recording_ = recorder_.recording();
        recorded_ = start_;
        recorder_ = Recorder{game, start_.get()};
        ++restarts_;
    }
    recorder_.step(game, recorded_.get(), inputs_at(tick));
    newly_confirmed_.push_back({tick, game.table().hash(recorded_.get())});
}

Update Play::update() const {
    const Change& named = is_host() ? change_at(never - 1) : changes_.back();
    Update update{.serial = named.serial,
                  .change_tick = is_host() ? named.tick : 0,
                  .last_tick = last_tick_ == never ? 0 : last_tick_,
                  .packet = rollback_.packet_for(is_host() ? joiner : host)};
    // Without inputs past the last tick, nobody can confirm one.
    RollbackPacket& packet = update.packet;
    packet.count = static_cast<std::uint8_t>(
        std::clamp<Ticks>(last_tick_ - packet.first_tick + 1, 0, packet.count));
    return update;
}

bool Play::is_plausible(const Update& update) const {
    if (update.serial > changes_.back().serial) return false;
    if (update.last_tick != 0 && update.last_tick < confirmed_tick()) return false;
    const Change& scheduled = change_at(never - 1);
    if (is_host() || update.serial <= scheduled.serial) return true;
    return update.serial == scheduled.serial + 1 &&
           update.change_tick > std::max(scheduled.tick, confirmed_tick()) &&
           update.change_tick <= rollback_.tick() + max_peer_reach;
}

bool Play::receive(const Update& update) {
    if (!is_plausible(update) || !rollback_.receive(update.packet)) return false;
    acknowledged_ = std::max(acknowledged_, update.packet.acknowledged);
    peer_confirmed_ = std::max(peer_confirmed_, update.packet.confirmed_tick);
    if (update.last_tick != 0) last_tick_ = std::min(last_tick_, update.last_tick);

    const Change& scheduled = change_at(never - 1);
    if (update.serial <= scheduled.serial) return true;
    Change& next = changes_[update.serial - changes_.front().serial];
    if (!is_host()) {
        next.tick = update.change_tick;
        rollback_.run_again_from(next.tick);
    } else if (acknowledged_ >= scheduled.tick) {
        // An update names one tick, so the joiner must have heard of the one before.
        next.tick = input_tick() + 1;
    }
    return true;
}

Result<> Play::retune(const Tuning& tuning) {
    const AnyGame& latest = changes_.back().game;
    if (tuning.moves.names() != latest.rules().tuning().moves.names())
        return Problem{"the game's own moves cannot change during a match"};
    ParamValues values = values_of(tuning);
    if (values == wanted_tuning_) return {};
    if (const auto game = latest.retuned(tuning, latest.rules().tick_rate()); !game)
        return game.error();
    wanted_tuning_ = std::move(values);
    return {};
}

std::optional<Offer> Play::take_offer() {
    if (changes_.back().tick == never) return std::nullopt;
    Offer offer{changes_.back().serial + 1, std::exchange(wants_restart_, false)};
    if (const std::optional<ParamValues> wanted = std::exchange(wanted_tuning_, std::nullopt)) {
        const ParamValues present = values_of(changes_.back().game.rules().tuning());
        for (std::uint32_t key = 0; key < present.size(); ++key) {
            if ((*wanted)[key] != present[key]) offer.settings.push_back({key, (*wanted)[key]});
        }
    }
    // The host makes its game from the offer just as the joiner will.
    if ((!offer.restart && offer.settings.empty()) || !add_change(offer)) return std::nullopt;
    return offer;
}

Result<> Play::receive(const Offer& offer) {
    // It may overtake the tick of the one before, but no more.
    if (is_host() || offer.serial != changes_.back().serial + 1 ||
        offer.serial > change_at(never - 1).serial + 2)
        return Problem{"a change came out of turn"};
    return add_change(offer);
}

Result<> Play::add_change(const Offer& offer) {
    const AnyGame& latest = changes_.back().game;
    Tuning tuning = latest.rules().tuning();
    const ParamTable table = params_of(tuning);
    for (const auto& [key, value] : offer.settings) {
        if (key >= table.params().size()) return Problem{"the tuning has no such key"};
        if (Result<> set = table.params()[key].set(value); !set) return set;
    }
    Result<AnyGame> game =
        offer.settings.empty() ? latest : latest.retuned(tuning, latest.rules().tick_rate());
    if (!game) return game.error();
    changes_.push_back({offer.serial, never, offer.restart, std::move(game).value()});
    return {};
}

void Play::finish(Ticks last_tick) {
    // The other player may have confirmed any tick for which we have sent an input.
    last_tick_ = std::min(last_tick_, std::max({last_tick, input_tick(), 1}));
}

}  // namespace hangtime::net
