#pragma once

// Keeps the answers to questions about play in a whole stock world, such as a leg of a route or the
// window of a jump. Which rooms an answer rests on is known only once it has been worked out, so it
// is stored with a list of those and a hash of them, and holds for as long as they are unchanged.

#include <memory>
#include <utility>
#include <vector>

#include <hangtime/things/adventure.hpp>

#include "analysis/progress/stored.hpp"
#include "analysis/search/question.hpp"

namespace hangtime::detail::progress {

/// Takes from a stock world's state what play within `area` does not depend on: the pickups that
/// are gone, and the time unless a platform there goes by it. An edit delays all of a route that
/// follows, so only a question that is asked from such a state comes up again. `area` is in world
/// coordinates.
void forget_past(const AnyGame& game, AnyState& state, const Box& area);

/// It has one question open at a time. Without a cache or a stock world it is idle, and keeps
/// nothing.
class PlayCache {
public:
    PlayCache() = default;
    PlayCache(const AnyGame& game, CheckCache cache, SearchOptions options);

    const CheckCache& storage() const { return cache_; }

    /// The same game under watch, as are its retuned forms. All play for an answer must be in one.
    AnyGame watched(const AnyGame& game) const;
    /// Likewise for every search. It must have a destination, since the way to the goal rests on
    /// every room.
    search::Scope watched(search::Scope scope, search::Effort effort) const;

    /// Opens the question of what `game` does from `start`. `more` must hold all else that matters.
    /// Without an answer the question stays open, until `keep`.
    template <class T>
    std::optional<T> recall(const AnyGame& game, const AnyState& start, const Digest& more) {
        if (!trail_) return std::nullopt;
        open(game, start, more);
        std::optional<Entry<T>> entry = load_value<Entry<T>>(cache_, key_);
        if (!entry || entry->digest != digest_of(entry->rooms)) return std::nullopt;
        key_.clear();
        return std::move(entry->answer);
    }
    /// An answer that the caller's `keep_going` may have cut short is dropped.
    template <class T>
    void keep(const T& answer) {
        const std::string key = std::exchange(key_, {});
        if (key.empty() || (options_.keep_going && !options_.keep_going(0))) return;
        const RoomList rooms = rooms_seen();
        store_value(cache_, key, Entry<T>{rooms, digest_of(rooms), answer});
    }

    /// Both of those around `work`. Within another question it only does the work.
    template <class Work>
    auto answer(const AnyGame& game, const PlayState& start, Digest more, const Work& work) {
        using T = decltype(work());
        if (!trail_ || !key_.empty()) return work();
        if (std::optional<T> known = recall<T>(game, *start.whole, more.add(start.held)))
            return std::move(*known);
        T made = work();
        keep(made);
        return made;
    }

private:
    using RoomList = std::vector<std::uint32_t>;
    template <class T>
    struct Entry {
        RoomList rooms{};
        Digest::Value digest{};
        T answer{};
    };
    class Trail;

    void open(const AnyGame& game, const AnyState& start, Digest more);
    RoomList rooms_seen() const;
    Digest::Value digest_of(const RoomList& rooms) const;

    CheckCache cache_;
    SearchOptions options_;
    std::shared_ptr<Trail> trail_;      ///< Null if it is idle.
    Digest::Value world_{};             ///< Of what matters wherever play is.
    std::vector<Digest::Value> rooms_;  ///< Of all that play in each can meet.
    std::string key_;                   ///< Of the open question.
};

}  // namespace hangtime::detail::progress
