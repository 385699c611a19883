#include "menus/curtain.hpp"

#include <algorithm>

#include "menus/paper_cuts.hpp"
#include "view/palette.hpp"

namespace demo {

void Curtain::close_for(const Destination& next) {
    next_ = next;
    seconds_ = 0;
    closing_ = true;
}

std::optional<Destination> Curtain::advance(double seconds) {
    seconds_ += seconds;
    if (!closing_ || seconds_ < sweep + hold) return std::nullopt;
    closing_ = false;
    return next_;
}

void Curtain::draw(const Box& screen) const {
    if (seconds_ >= 2 * sweep + hold) return;
    const double to_come = std::max(1 - seconds_ / sweep, 0.0);
    const double gone = std::max((seconds_ - hold) / sweep - 1, 0.0);
    const Canvas window{*ImGui::GetForegroundDrawList(), screen, screen.size().y / 540};
    const Box all = window.visible();
    const Canvas sheet =
        window.moved({(to_come * to_come - gone * gone) * (all.size().x + 160), 0});
    for (const auto& [margin, color] : {std::pair{40.0, palette::hero}, {2.0, palette::rock}}) {
        const Box body = all.grown(margin);
        sheet.box(body, color);
        for (int tooth = -6; tooth <= 6; ++tooth) {
            for (const double side : {-1.0, 1.0}) {
                sheet.moved({side * (body.max.x - 1), 54.0 * tooth})
                    .polygon({{0, -27}, {side * 30, 0}, {0, 27}}, color);
            }
        }
    }
    draw_words(sheet, {}, next_.title, {52, palette::paper, all.size().x - 60});
}

}  // namespace demo
