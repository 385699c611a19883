#pragma once

#include <deque>
#include <optional>

#include "view/feedback.hpp"
#include "view/hero_figure.hpp"

namespace demo {

/// One of the two foxes of the side-by-side page, in a level and a view of its own.
class Contender {
public:
    enum class Kind : std::uint8_t {
        raw,  ///< The same top speed and jump height, and none of the tricks.
        tuned,
    };

    Contender(Kind kind, const HeroAnimator& hero);

    void restart();
    void tick(const hangtime::Input& input, const hangtime::Tuning& tuning);
    void move_to(Vec2 feet);
    void draw(const Box& screen, double alpha);

    const hangtime::Body& body() const { return game_.hero().body; }
    /// Since the restart.
    int jumps() const { return jumps_; }
    double highest() const { return highest_; }

private:
    /// What became of the last press of jump, shown where it was made.
    struct Remark {
        Vec2 at;
        const char* text;
        bool good;
        int ticks_left = 150;
    };

    void judge(const hangtime::Input& input, const hangtime::Events& events, bool was_grounded);
    void draw_remark(const Canvas& world) const;

    Kind kind_;
    Game game_;
    HeroFigure figure_;
    Feedback feedback_;
    std::deque<Vec2> path_;  ///< Of the feet, oldest first.
    std::optional<Remark> remark_;
    double eye_ = 0;
    double last_eye_ = 0;
    int jumps_ = 0;
    double highest_ = 0;
};

}  // namespace demo
