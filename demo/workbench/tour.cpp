#include "workbench/tour.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <imgui.h>

#include "menus/preferences.hpp"
#include "panels/tabs.hpp"
#include "platform/screen.hpp"

namespace demo {
namespace {

enum class TourTask : std::uint8_t { none, retune, rewind };

struct TourStep {
    const char* title;
    const char* text;  ///< `{}` is the key for the last jump.
    const char* tab;
    const char* control = "";
    TourTask task = TourTask::none;
    Verb verb = Verb::take_over;
    const char* argument = "";
    const char* finger_text = nullptr;  ///< In place of `text`, if that names keys.
};

constexpr std::array tour_steps{
    TourStep{"Same keys, two foxes",
             "One is raw and one is tuned. Watch them, or run with the arrows and jump with Space.",
             "Tune", "", TourTask::none, Verb::lesson, "compare",
             "One is raw and one is tuned. Watch them, or touch the screen to run and jump."},
    TourStep{"Make a jump", "Run and jump. Then press {}, and that jump plays over and over.",
             "Tune", "", TourTask::rewind, Verb::room, "playground",
             "Run and jump. Then tap rewind, the two arrows, and that jump plays over and over."},
    TourStep{"Change it", "Drag Jump height. The same jump is re-run as you drag.", "Tune",
             "jump.height", TourTask::retune},
    TourStep{"Ask for a result",
             "White was the old jump, and gold is the new. Ctrl+Z undoes it, and Enter plays on. "
             "Here you drag the arc itself.",
             "Measure", "Measure", TourTask::none, Verb::take_over, "",
             "White was the old jump, and gold is the new. Here you drag the arc itself."},
    TourStep{"Keep it true",
             "Pin what must hold, such as a gap of 5 tiles. Each slider shades its safe range.",
             "Goals", "Goals"},
    TourStep{"Move the ledge", "Paint tiles and place things, even while a missed jump loops.",
             "Edit", "Edit"},
    TourStep{"Watch others play", "Send a level as one file, and see where its players die.",
             "Playtest", "Playtest"},
    TourStep{"That is all",
             "File opens your own levels, and Level has the game. Help lists the keys.", "Tune",
             "Help"},
};

void ring(const hangtime::imgui::ScreenRect& rect) {
    const auto gap = static_cast<float>(3 + 1.5 * std::sin(5 * ImGui::GetTime()));
    ImGui::GetForegroundDrawList()->AddRect({rect.left - gap, rect.top - gap},
                                            {rect.right + gap, rect.bottom + gap},
                                            packed(palette::gold), 6, 0, 2.5F);
}

}  // namespace

void Tour::go_to(std::size_t step) {
    step_.reset();
    if (step >= tour_steps.size()) return;
    step_ = step;
    revision_ = bench_.session().revision();
    const TourStep& shown = tour_steps[step];
    actions_.push_back({.verb = shown.verb, .key = shown.argument});
    // A phone has no room for the panels until a step points at them.
    if (*shown.control != 0 || !phone_sized())
        actions_.push_back({.verb = Verb::tool, .key = shown.tab});
    bench_.log(fmt::format("tour {}", step + 1));
}

bool Tour::task_done() {
    switch (tour_steps[step_.value()].task) {
        case TourTask::rewind: return actions_.empty() && !bench_.history().timeline().live();
        case TourTask::retune:
            return bench_.session().revision() != revision_ && !ImGui::IsAnyItemActive();
        case TourTask::none: break;
    }
    return false;
}

Box Tour::draw(const Box& screen, const RectOf& rect_of) {
    if (!step_) return screen;
    const std::size_t step = *step_;
    const TourStep& shown = tour_steps[step];
    if (const auto rect = rect_of(shown.control)) ring(*rect);

    ImGui::SetNextWindowPos(hangtime::from_vec2<ImVec2>(screen.min));
    ImGui::SetNextWindowSize({static_cast<float>(screen.size().x), 0});
    ImGui::Begin("Tour", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::AlignTextToFramePadding();
    draw_wrapped(fmt::format("{}/{}  {}", step + 1, tour_steps.size(), shown.title), palette::gold);
    const bool last = step + 1 == tour_steps.size();
    const float button = 5.5F * ImGui::GetFontSize();
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - (last ? 1.0F : 2.1F) * button);
    const bool skipped = !last && bench_.controls().button("Skip tour", true, button);
    if (!last) ImGui::SameLine(0, 0.1F * button);
    const bool next = bench_.controls().button(last ? "Done" : "Next", true, button);
    const char* text = for_fingers() && shown.finger_text ? shown.finger_text : shown.text;
    draw_wrapped(fmt::format(fmt::runtime(text), key_label(SDL_SCANCODE_Q)));
    const Box rest{screen.min + Vec2{0, ImGui::GetWindowHeight()}, screen.max};
    ImGui::End();

    if (skipped) {
        step_.reset();
        if (step == 0) actions_.push_back({.verb = Verb::menu, .key = "title"});
    } else if (next || task_done()) {
        go_to(step + 1);
    }
    return rest;
}

}  // namespace demo
