#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include <hangtime/base/geometry.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/input/input.hpp>

#include "view/canvas.hpp"

namespace demo {

class HeroAnimator;

/// A page that shows one idea, in place of the game.
class Lesson {
public:
    /// Tick every lesson this often a second, whatever the game's rate.
    static constexpr int tick_rate = 60;

    virtual ~Lesson() = default;

    /// `tuning` is the designer's as it is now, so that a slider takes effect at once.
    virtual void tick(const hangtime::Input& input, const hangtime::Tuning& tuning) = 0;
    /// Whether the player's input does anything.
    virtual bool takes_input() const { return false; }
    /// Call it once a frame. It fills `screen`, in points, on ImGui's background. `alpha` is how
    /// far the frame is from the last tick to the next.
    virtual void draw(const hangtime::Box& screen, double alpha) = 0;
    /// The page's numbers as they stand, in whole lines, for `--log` to print on leaving.
    virtual std::string findings() const = 0;
};

struct LessonInfo {
    const char* name;  ///< For the command line.
    const char* title;
    const char* summary;
};

inline constexpr std::array lesson_infos{
    LessonInfo{"compare", "Side by side", "The same keys drive a raw fox and a tuned one."},
    LessonInfo{"easing", "Easing curves", "Every curve in the library, moving."},
    LessonInfo{"traps", "Frame-rate traps", "Two habits that break at 30 and 144 frames/s."},
};

/// Null unless `name` is in `lesson_infos`. The hero must outlive it.
std::unique_ptr<Lesson> make_lesson(std::string_view name, const HeroAnimator& hero);

/// A sheet of paper to lay a lesson out on. Everything here is in points, with y down.
class Page {
public:
    /// Covers the screen, and writes the title and the line under it.
    Page(const Box& screen, std::string_view title, std::string_view introduction);

    /// All below the introduction.
    const Box& body() const { return body_; }
    const Canvas& canvas() const { return canvas_; }

    /// A smaller sheet, with its shadow.
    void card(const Box& box, const Color& color) const;
    /// Wrapped to `width`. Returns how far down it reaches.
    static double write(Vec2 corner, double width, std::string_view text, const Color& color);
    /// In the game's font. `at` is halfway up its first capital.
    void heading(Vec2 at, std::string_view text, double size, const Color& color) const;

private:
    Canvas canvas_;
    Box body_;
};

/// Equal cells with a gap between them, counted along each row from the top left.
struct Grid {
    Box area;
    int columns = 1;
    int rows = 1;
    double gap = 12;

    Box cell(int index) const;
};

std::unique_ptr<Lesson> make_compare_page(const HeroAnimator& hero);
std::unique_ptr<Lesson> make_easing_page();
std::unique_ptr<Lesson> make_traps_page(const HeroAnimator& hero);

}  // namespace demo
