#include "sim/remote_play.hpp"

#include <charconv>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>

#include "sim/profiler.hpp"

namespace demo {
namespace {

namespace net = hangtime::net;

constexpr net::Seconds noticeable_stall{0.5};

hangtime::Result<net::Address> parse_host_address(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const bool anywhere = colon == std::string_view::npos;
    net::Address address{std::string{anywhere ? "0.0.0.0" : text.substr(0, colon)}};
    const std::string_view port = anywhere ? text : text.substr(colon + 1);
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (error == std::errc{} && end == port.data() + port.size() && !address.name.empty())
        return address;
    return hangtime::Problem{
        fmt::format("'{}' is no port to host on; use a number up to 65535, such as 7777",
                    hangtime::printable(text, 60))};
}

hangtime::Tuning without_own_moves(hangtime::Tuning tuning) {
    tuning.moves = {};
    return tuning;
}

}  // namespace

class MatchInGame final : public RemotePlay {
public:
    MatchInGame(Game& game, net::Match match, RemoteOptions options)
        : game_{game}, match_{std::move(match)}, options_{std::move(options)} {
        if (options_.last_tick) match_.finish(*options_.last_tick);
        status_.hosting = options_.hosting;
        status_.address = options_.hosting ? std::to_string(match_.port())
                                           : hangtime::printable(options_.meeting.join_at, 60);
        status_.code = hangtime::printable(match_.code());
    }

    std::optional<TickReport> tick(const hangtime::Input& local) override {
        if (match_.phase() == net::Phase::over) return std::nullopt;
        const auto stalls = match_.stats().stalls;
        const bool moved_on = [&] {
            const ScopedTimer timer{Work::physics};
            return match_.advance(local);
        }();
        if (match_.phase() == net::Phase::waiting) wait();
        if (moved_on) stalled_for_ = {};
        if (match_.stats().stalls > stalls)
            stalled_for_ += net::Seconds{game_.rules().tick_seconds()};
        follow_match();
        if (match_.tick() == 0) return std::nullopt;
        TickReport report = game_.show(*match_.game().facts().adventure,
                                       match_.state().as<hangtime::AdventureState>(),
                                       match_.events().fresh, moved_on);
        follow_goal();
        if (!moved_on && report.hero.empty()) return std::nullopt;
        return report;
    }

    hangtime::Result<> retune(const hangtime::Tuning& tuning) override {
        return match_.retune(without_own_moves(masked(tuning, game_.switches())));
    }
    hangtime::Result<> restart() override { return match_.restart(); }
    void set_bad_line(const net::BadLine& line) override { match_.set_bad_line(line); }
    void leave() override {
        if (!match_.outcome()) match_.leave();
        for (; match_.phase() != net::Phase::over; match_.poll())
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        follow_status();
    }

    const MatchStatus& status() const override { return status_; }
    hangtime::Result<hangtime::Recording> recording() const override {
        if (match_.confirmed_tick() == 0)
            return hangtime::Problem{
                "No tick of the match has been played, so there is nothing to save."};
        return match_.recording();
    }

private:
    void wait() {
        waited_ += net::Seconds{game_.rules().tick_seconds()};
        if (!options_.hosting || !options_.patience || waited_ < *options_.patience) return;
        status_.outcome = {net::Ending::no_answer,
                           fmt::format("nobody joined in {} s", options_.patience->count())};
        match_.leave();
    }

    void follow_match() {
        for (const net::ConfirmedTick& settled : match_.newly_confirmed()) {
            if (options_.confirmed) options_.confirmed(settled);
        }
        if (std::exchange(restarts_, match_.restarts()) != match_.restarts() && options_.run_ended)
            options_.run_ended(*match_.previous_recording());
        follow_status();
    }

    void follow_status() {
        status_.phase = match_.phase();
        if (!status_.outcome && match_.outcome()) {
            status_.outcome = match_.outcome();
            if (status_.outcome->ending == net::Ending::mismatch)
                status_.outcome->message += fmt::format(
                    "; this machine is playing {}", hangtime::printable(game_.place().name, 60));
        }
        status_.tick = match_.tick();
        status_.confirmed_tick = match_.confirmed_tick();
        status_.pace = match_.pace();
        status_.stalled = stalled_for_ >= noticeable_stall;
        status_.stats = match_.stats();
        status_.desync = match_.desync();
        status_.differing_field = match_.differing_field();
    }

    /// A predicted goal may be undone, and its time would differ between the machines.
    void follow_goal() {
        for (const hangtime::EventRecord& event : match_.events().confirmed) {
            if (event.type == hangtime::Event::goal) last_goal_ = event.tick;
        }
        const bool won =
            all_finished(game_.state().adventure.stage) &&
            all_finished(match_.confirmed_state().as<hangtime::AdventureState>().stage);
        game_.restorable_state().goal_tick = won ? last_goal_ : 0;
    }

    Game& game_;
    net::Match match_;
    RemoteOptions options_;
    MatchStatus status_;
    net::Seconds waited_{0};
    net::Seconds stalled_for_{0};
    hangtime::Ticks last_goal_ = 0;
    int restarts_ = 0;
};

hangtime::Result<std::unique_ptr<RemotePlay>> RemotePlay::begin(Game& game, RemoteOptions options) {
    const Meeting& meeting = options.meeting;
    const auto address =
        options.hosting ? parse_host_address(meeting.host_at) : net::parse_address(meeting.join_at);
    if (!address) return address.error();
    const int tick_rate = game.rules().tick_rate();
    hangtime::Adventure stock = game.adventure();
    if (const auto retuned = stock.retune(without_own_moves(game.tuning()), tick_rate); !retuned)
        return retuned.error();

    net::MatchOptions terms{.code = meeting.code};
    if (options.scripted) terms.input_delay = 0;
    const hangtime::AdventureState start = stock.start(max_heroes);
    auto match = options.hosting ? net::Match::host(stock, start, *address, terms)
                                 : net::Match::join(stock, start, *address, terms);
    if (!match) return match.error();
    return std::unique_ptr<RemotePlay>{
        std::make_unique<MatchInGame>(game, std::move(*match), std::move(options))};
}

}  // namespace demo
