// A match in real time: its phases, time-outs, pace and share of the line.
#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/net/match.hpp>

#include "net/link.hpp"
#include "net/play.hpp"
#include "net/terms.hpp"

namespace hangtime::net {
namespace {

constexpr Seconds keep_alive_period{0.05};
constexpr Seconds offer_period{0.1};
constexpr Range legal_timeout{0.1, 600};
/// With all headers. Past it an update is skipped, and the next has all that it had.
constexpr double bytes_per_second = 7000;
constexpr double burst_bytes = 500;
/// For each tick of lead beyond the first, the clock slows by this share.
constexpr double slowing_per_tick = 0.02;
constexpr double min_pace = 0.9;
constexpr double smoothing = 1.0 / 16;

double clamped(double value, double most) {
    return value > 0 ? std::min(value, most) : 0;
}

std::string in_seconds(Seconds time) {
    return format_number(time.count()) + " s";
}

Result<> check_options(const MatchOptions& options) {
    const auto problem = [](const char* key, const std::string& message) {
        return Problem{.message = message, .key = key};
    };
    const std::size_t code = plain_code(options.code).size();
    if (code == 0 || code > MatchOptions::max_code_bytes) {
        return problem("code", "a match needs a code of 1 to " +
                                   std::to_string(MatchOptions::max_code_bytes) +
                                   " letters or digits, which the host tells the joiner");
    }
    const auto is_long = [](const Term& term) {
        return std::max(term.name.size(), term.value.size()) > MatchOptions::max_term_bytes;
    };
    if (options.terms.size() > MatchOptions::max_terms ||
        std::any_of(options.terms.begin(), options.terms.end(), is_long)) {
        return problem("terms", "there may be " + std::to_string(MatchOptions::max_terms) +
                                    ", with names and values of up to " +
                                    std::to_string(MatchOptions::max_term_bytes) + " bytes");
    }
    for (const auto& [key, time] :
         {std::pair{"timeout", options.timeout}, std::pair{"join_timeout", options.join_timeout}}) {
        if (time.count() >= legal_timeout.min && time.count() <= legal_timeout.max) continue;
        return problem(key, in_seconds(time) + " is out of range; use " +
                                format_number(legal_timeout.min) + " to " +
                                format_number(legal_timeout.max));
    }
    return {};
}

Result<> check_game(const AnyGame& game, const AnyState& start) {
    if (start.get() == nullptr) return Problem{"a match needs a starting state"};
    if (game->stage_state(start.get()) != nullptr && game->players(start.get()) != 2)
        return Problem{"a match's starting state must have two players"};
    return game.can_be("played between machines");
}

}  // namespace

/// Holds updates back and loses some, as a `BadLine` says.
class DelayLine {
public:
    void push(const Update& update, const BadLine& line, Time now) {
        if (queue_.size() < max_updates && !dice_.chance(line.loss))
            queue_.emplace_back(now + line.delay, update);
    }
    std::optional<Update> pop(Time now) {
        if (queue_.empty() || queue_.front().first > now) return std::nullopt;
        const Update update = queue_.front().second;
        queue_.pop_front();
        return update;
    }

private:
    static constexpr std::size_t max_updates = 1024;

    Random dice_{random_bits()};
    std::deque<std::pair<Time, Update>> queue_;
};

struct Match::Session {
    Session(const AnyGame& game, const AnyState& start, const RollbackOptions& rollback)
        : play{game, start, rollback}, player{rollback.local_player} {}

    static Result<Match> open(const AnyGame& game, const AnyState& start, const Address& address,
                              const MatchOptions& options, std::size_t player);

    bool advance(const Input& local);
    void poll();
    void end(Ending ending, std::string message);

    /// Until play starts little is sent, and ENet waits twice as long after each loss.
    Seconds timeout() const {
        return phase == Phase::waiting ? std::max(options.timeout, options.join_timeout)
                                       : options.timeout;
    }

    void receive();
    void take(const Hello& theirs);
    void take(const Offer& offer);
    void take(const Update& update);
    void check_endings();
    void end_as_told(Ending cause);
    void end_finished();
    void send();
    void tidy_up();

    Play play;
    std::size_t player;
    MatchOptions options;
    Address address;
    Hello hello;
    std::unique_ptr<Link> link;  ///< Null once it is over.

    Phase phase = Phase::waiting;
    std::optional<Outcome> outcome;
    bool greeted = false;
    bool agreed = false;
    bool played = false;  ///< Whether the last `advance` got as far as `play`.

    Time now = Clock::now();
    Time heard_at = now;  ///< When the other player last gave a sign of life.
    Time sent_at = now;
    Time offered_at{};
    Time close_by{};
    Link::State link_state = Link::State::waiting;
    double allowance = burst_bytes;  ///< Bytes that may still be sent.
    Time allowance_at = now;

    BadLine bad_line;
    DelayLine incoming;
    DelayLine outgoing;
    std::array<Time, 256> input_sent_at{};  ///< By tick, in a ring.
    Ticks inputs_sent = 0;
    double lead = 0;  ///< Ticks, smoothed.
    MatchStats stats;
};

Result<Match> Match::Session::open(const AnyGame& game, const AnyState& start,
                                   const Address& address, const MatchOptions& options,
                                   std::size_t player) {
    const RollbackOptions rollback{
        .local_player = player, .window = options.window, .input_delay = options.input_delay};
    for (const Result<>& valid :
         {check_options(options), rollback.validate(), check_game(game, start)}) {
        if (!valid) return valid.error();
    }
    Result<Hello> hello = hello_for(game, start, options.terms);
    if (!hello) return hello.error();
    auto link =
        (player == Play::host ? Link::listen : Link::call)(address, plain_code(options.code));
    if (!link) return link.error();

    auto session = std::make_unique<Session>(game, start, rollback);
    session->options = options;
    session->hello = std::move(hello).value();
    session->link = std::move(link).value();
    session->address = {address.name, session->link->status().port};
    return Match{std::move(session)};
}

bool Match::Session::advance(const Input& local) {
    played = false;
    if (!link) return false;
    receive();
    played = phase == Phase::playing;
    const bool took = played && play.advance(local);
    if (played) lead += smoothing * (play.rollback().lead() - lead);
    check_endings();
    send();
    tidy_up();
    return took;
}

void Match::Session::poll() {
    if (!link) return;
    receive();
    check_endings();
    if (now - sent_at >= keep_alive_period) send();
    tidy_up();
}

void Match::Session::receive() {
    now = Clock::now();
    const std::vector<std::string> messages = link->service(now);
    if (std::exchange(link_state, link->status().state) != link_state) heard_at = now;
    if (link_state == Link::State::connected && !std::exchange(greeted, true))
        link->send(encode_message(hello), Link::Delivery::reliable);

    for (const std::string& bytes : messages) {
        const std::optional<Message> message = decode_message(bytes);
        if (!message || outcome) continue;
        if (const auto* theirs = std::get_if<Hello>(&*message); theirs != nullptr && !agreed)
            take(*theirs);
        if (!agreed) continue;
        heard_at = now;
        if (const auto* offer = std::get_if<Offer>(&*message)) take(*offer);
        if (const auto* update = std::get_if<Update>(&*message))
            incoming.push(*update, bad_line, now);
    }
    while (const std::optional<Update> update = incoming.pop(now)) take(*update);
}

void Match::Session::take(const Hello& theirs) {
    const Tuning& tuning = play.game_at(0).rules().tuning();
    const std::optional<std::string> mismatch = player == Play::host
                                                    ? find_mismatch(hello, theirs, tuning)
                                                    : find_mismatch(theirs, hello, tuning);
    agreed = !mismatch;
    if (mismatch) end(Ending::mismatch, *mismatch);
}

void Match::Session::take(const Offer& offer) {
    if (const Result<> taken = play.receive(offer); !taken) {
        end(Ending::bad_peer,
            "the other player's change was refused: " + printable(to_string(taken.error()), 200));
    }
}

void Match::Session::take(const Update& update) {
    const Ticks before = play.acknowledged();
    if (outcome || !play.receive(update)) return;
    // Only a player who has agreed sends updates, so both start within one trip of each other.
    phase = Phase::playing;
    const Ticks acknowledged = play.acknowledged();
    if (acknowledged == before || acknowledged > inputs_sent) return;
    const Seconds ping =
        now - input_sent_at[static_cast<std::size_t>(acknowledged) % input_sent_at.size()];
    stats.ping += (stats.ping.count() == 0 ? 1 : smoothing) * (ping - stats.ping);
}

void Match::Session::check_endings() {
    if (outcome) return;
    const Seconds silence = now - heard_at;
    if (play.finished()) {
        end_finished();
    } else if (link_state == Link::State::closed) {
        end_as_told(link->status().cause);
    } else if (link_state != Link::State::waiting) {
        if (silence > timeout()) end_as_told(Ending::timed_out);
    } else if (player == Play::joiner && silence > options.join_timeout) {
        end(Ending::no_answer, "no host answered at " + printable(address.name, 80) + ':' +
                                   std::to_string(address.port) + " within " +
                                   in_seconds(options.join_timeout) +
                                   "; check the address, and that UDP reaches that port");
    }
}

void Match::Session::end_as_told(Ending cause) {
    // The last word of any exchange can be lost.
    if (play.confirmed_last_tick() && (cause == Ending::finished || cause == Ending::timed_out))
        return end_finished();
    switch (cause) {
        case Ending::timed_out:
            return end(cause, "the connection was lost: nothing came from the other player for " +
                                  in_seconds(timeout()));
        case Ending::wrong_code: return end(cause, "the host refused the code");
        case Ending::full: return end(cause, "the host already has a second player");
        case Ending::mismatch:
            return end(cause, "the other player has another build, level or tuning");
        case Ending::bad_peer: return end(cause, "the two games could not understand each other");
        default: return end(Ending::peer_left, "the other player left");
    }
}

void Match::Session::end_finished() {
    end(Ending::finished, "the match ended after tick " + std::to_string(play.confirmed_tick()));
}

void Match::Session::end(Ending ending, std::string message) {
    if (outcome) return;
    outcome = Outcome{ending, std::move(message)};
    close_by = now + timeout();
    phase = Phase::closing;
    link->close(ending);
}

void Match::Session::send() {
    if (!agreed || outcome) return;
    if (phase == Phase::playing && player == Play::host && now - offered_at >= offer_period) {
        if (std::optional<Offer> offer = play.take_offer()) {
            link->send(encode_message(std::move(*offer)), Link::Delivery::reliable);
            offered_at = now;
        }
    }
    if (allowance > 0) {
        const Update update = play.update();
        while (inputs_sent < update.packet.first_tick + update.packet.count - 1)
            input_sent_at[static_cast<std::size_t>(++inputs_sent) % input_sent_at.size()] = now;
        outgoing.push(update, bad_line, now);
        sent_at = now;
    }
    while (const std::optional<Update> update = outgoing.pop(now))
        link->send(encode_message(*update), Link::Delivery::may_be_lost);
}

void Match::Session::tidy_up() {
    const Link::Status& status = link->status();
    allowance += bytes_per_second * (now - std::exchange(allowance_at, now)).count() -
                 static_cast<double>(status.bytes_sent - stats.bytes_sent);
    // The debt for a long message is partly forgiven, or it would hold back inputs.
    allowance = std::clamp(allowance, -burst_bytes, burst_bytes);

    const Seconds ping = stats.ping;
    stats = play.stats();
    stats.ping = ping;
    stats.bytes_sent = status.bytes_sent;
    stats.wrong_codes = status.wrong_codes;

    if (outcome && (status.state == Link::State::closed || now >= close_by)) {
        link.reset();
        phase = Phase::over;
    }
}

Result<Match> Match::host(const AnyGame& game, const AnyState& start, const Address& address,
                          const MatchOptions& options) {
    MatchOptions with_code = options;
    if (options.code.empty()) with_code.code = random_code();
    return Session::open(game, start, address, with_code, Play::host);
}

Result<Match> Match::join(const AnyGame& game, const AnyState& start, const Address& address,
                          const MatchOptions& options) {
    return Session::open(game, start, address, options, Play::joiner);
}

Match::Match(std::unique_ptr<Session> session) : session_{std::move(session)} {}
Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

bool Match::advance(const Input& local) {
    return session_->advance(local);
}

void Match::poll() {
    session_->poll();
}

double Match::pace() const {
    if (phase() != Phase::playing) return 1;
    return std::clamp(1 - slowing_per_tick * (session_->lead - 1), min_pace, 1.0);
}

Result<> Match::retune(const Tuning& tuning) {
    if (local_player() != Play::host) return Problem{"only the host can change the tuning"};
    if (outcome()) return Problem{"the match has ended"};
    return session_->play.retune(tuning);
}

Result<> Match::restart() {
    if (local_player() != Play::host) return Problem{"only the host can restart the match"};
    if (outcome()) return Problem{"the match has ended"};
    session_->play.restart();
    return {};
}

void Match::finish(Ticks last_tick) {
    session_->play.finish(last_tick);
}

void Match::leave() {
    session_->end(Ending::left, "you left the match");
}

void Match::set_bad_line(const BadLine& line) {
    session_->bad_line = {Seconds{clamped(line.delay.count(), 1)}, clamped(line.loss, 0.9)};
}

Phase Match::phase() const {
    return session_->phase;
}

const std::optional<Outcome>& Match::outcome() const {
    return session_->outcome;
}

std::size_t Match::local_player() const {
    return session_->player;
}

const std::string& Match::code() const {
    return session_->options.code;
}

std::uint16_t Match::port() const {
    return session_->address.port;
}

const MatchStats& Match::stats() const {
    return session_->stats;
}

Ticks Match::tick() const {
    return outcome() ? confirmed_tick() : session_->play.rollback().tick();
}

const AnyState& Match::state() const {
    return outcome() ? confirmed_state() : session_->play.rollback().state();
}

const AnyGame& Match::game() const {
    return session_->play.game_at(tick());
}

const RollbackEvents& Match::events() const {
    static const RollbackEvents none;
    return session_->played ? session_->play.rollback().events() : none;
}

Ticks Match::confirmed_tick() const {
    return session_->play.confirmed_tick();
}

const AnyState& Match::confirmed_state() const {
    return session_->play.rollback().confirmed_state();
}

std::span<const ConfirmedTick> Match::newly_confirmed() const {
    return session_->played ? session_->play.newly_confirmed() : std::span<const ConfirmedTick>{};
}

std::optional<Ticks> Match::desync() const {
    return session_->play.rollback().desync();
}

const std::optional<std::string>& Match::differing_field() const {
    return session_->play.rollback().differing_field();
}

const Recording& Match::recording() const {
    return session_->play.recording();
}

int Match::restarts() const {
    return session_->play.restarts();
}

const Recording* Match::previous_recording() const {
    const std::optional<Recording>& previous = session_->play.previous_recording();
    return previous ? &*previous : nullptr;
}

}  // namespace hangtime::net
