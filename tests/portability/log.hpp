#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <hangtime/base/events.hpp>
#include <hangtime/base/hash.hpp>

namespace hangtime::portability {

/// Hashes by the number of steps taken so far.
using Hashes = std::map<int, std::uint64_t>;

/// What a section did: one hash chained through all of its steps, and a tally of what it used.
class Log {
public:
    /// Steps between two hashes that are kept.
    static constexpr int interval = 1000;

    /// Adds plain values to the present step.
    template <class... Values>
    void add(const Values&... values) {
        chain_.add(values...);
    }
    /// A room other than the first counts, so that a lone level's hashes do not depend on rooms.
    template <class State>
    void add(const State& state, const Events& events) {
        chain_.add(state, events.size());
        for (const auto& [type, actor, tick, position, strength, id, move, room] : events) {
            chain_.add(type, actor, tick, position, strength, id, move);
            if (room != 0) chain_.add(room);
        }
    }
    void end_step() {
        if (++steps_ % interval == 0) kept_[steps_] = chain_.value();
    }
    /// The section fails unless each thing named here happened at least once.
    void count(std::string_view what, bool happened) {
        auto place = tally_.find(what);
        if (place == tally_.end()) place = tally_.emplace(what, 0).first;
        place->second += happened ? 1 : 0;
    }

    Hashes hashes() const {
        Hashes all = kept_;
        all[steps_] = chain_.value();
        return all;
    }
    const auto& tally() const { return tally_; }

private:
    Hasher chain_;
    int steps_ = 0;
    Hashes kept_;
    std::map<std::string, int, std::less<>> tally_;
};

}  // namespace hangtime::portability
