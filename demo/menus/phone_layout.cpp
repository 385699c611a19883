#include "menus/phone_layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

namespace demo {
namespace {

using hangtime::Box;
using hangtime::Vec2;

constexpr double item_gap = 10;
constexpr double item_height = 46;

/// What a desktop's page has at one height.
struct PageRow {
    std::vector<Caption*> captions;
    std::vector<MenuItem*> items;
};

double least_width(const MenuItem& item) {
    return item.value ? 300 : 150;
}

bool same_kind(const MenuItem& a, const MenuItem& b) {
    return least_width(a) == least_width(b) && a.badge.empty() == b.badge.empty();
}

/// From the top. Rows of nothing but items of one kind are run together.
std::vector<PageRow> rows_of(MenuPage& page) {
    std::map<long, PageRow, std::greater<>> by_height;
    for (Caption& caption : page.captions)
        by_height[std::lround(caption.at.y)].captions.push_back(&caption);
    for (MenuItem& item : page.items)
        by_height[std::lround(item.box.center().y)].items.push_back(&item);
    std::vector<PageRow> rows;
    for (auto& [height, row] : by_height) {
        const bool joins = !rows.empty() && row.captions.empty() && rows.back().captions.empty() &&
                           same_kind(*row.items[0], *rows.back().items[0]);
        if (joins)
            rows.back().items.insert(rows.back().items.end(), row.items.begin(), row.items.end());
        else
            rows.push_back(std::move(row));
    }
    return rows;
}

/// In as many columns as fit, down from `top`. Returns the top of what follows.
double place_grid(const std::vector<MenuItem*>& items, double width, double top,
                  std::size_t most_columns) {
    const auto fitting =
        static_cast<std::size_t>((width + item_gap) / (least_width(*items[0]) + item_gap));
    const std::size_t columns =
        std::clamp(fitting, std::size_t{1}, std::min(items.size(), most_columns));
    const double pitch = (width + item_gap) / static_cast<double>(columns);
    const double height = items[0]->badge.empty() ? item_height : items[0]->box.size().y;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index % columns == 0) top -= height + item_gap;
        const std::size_t column = index % columns;
        const auto in_row = static_cast<double>(std::min(columns, items.size() - index + column));
        const Vec2 corner{pitch * (static_cast<double>(column) - in_row / 2) + item_gap / 2,
                          top + item_gap};
        items[index]->box = {corner, corner + Vec2{pitch - item_gap, height}};
    }
    return top;
}

/// Side by side in `cells` equal cells, from the right. Returns the top of what follows.
double place_line(const PageRow& row, double width, double top, std::size_t cells) {
    const double pitch = (width + item_gap) / static_cast<double>(cells);
    const double height = row.items.empty() ? row.captions[0]->size : item_height;
    const auto used = static_cast<double>(row.captions.size() + row.items.size());
    Box cell{{0, top - height}, {pitch - item_gap, top}};
    cell = cell.moved({width / 2 + item_gap - used * pitch, 0});
    for (Caption* caption : row.captions) {
        caption->at = cell.center();
        caption->max_width = cell.size().x;
        cell = cell.moved({pitch, 0});
    }
    for (MenuItem* item : row.items) item->box = std::exchange(cell, cell.moved({pitch, 0}));
    return top - height - item_gap;
}

/// Down from 0. Returns the height that they take.
double place_rows(const std::vector<PageRow>& rows, double width, std::size_t most_columns) {
    double top = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const PageRow& row = rows[index];
        // A table's headings go over its columns.
        const bool heads = row.items.empty() && index + 1 < rows.size() &&
                           !rows[index + 1].captions.empty() && !rows[index + 1].items.empty();
        const PageRow& widest = heads ? rows[index + 1] : row;
        top = row.captions.empty()
                  ? place_grid(row.items, width, top, most_columns)
                  : place_line(row, width, top, widest.captions.size() + widest.items.size());
    }
    return -top - item_gap;
}

}  // namespace

MenuPage fit_to_phone(MenuPage page, Screen screen, Vec2 size) {
    constexpr double margin = 12;
    constexpr double padding = 14;
    constexpr double ribbon = 26;  // the heading's, above and below the sheet's edge
    const bool upright = size.y > size.x;
    page.size = size;
    if (screen == Screen::map) {
        page.sheet = {-size / 2 + Vec2{margin, margin}, size / 2 - Vec2{margin, margin + ribbon}};
        const Vec2 corner{page.sheet.max.x - 104, page.sheet.min.y + (upright ? 56 : 6)};
        page.items[0].box = {corner, corner + Vec2{96, item_height}};
        return page;
    }

    const bool is_title = screen == Screen::title;
    const bool is_list = screen == Screen::levels || screen == Screen::settings;
    const double wanted = is_list ? 800 : 520;
    const double width =
        std::min(is_title && upright ? 280 : wanted, size.x - 2 * (margin + padding));
    const std::size_t side_by_side = page.items.size() > 4 ? 3 : 2;
    const std::size_t few = upright ? 1 : side_by_side;
    const double height = place_rows(rows_of(page), width, is_list ? 4 : few);

    page.logo_scale = std::min(size.x / 700, size.y / 620);
    const double above = is_title ? 170 * page.logo_scale : 2 * ribbon + padding;
    const double below = is_title ? 76 : padding;
    const double spare = size.y - 2 * margin - above - height - below;
    const double top = size.y / 2 - margin - std::max(spare, 0.0) / 2 - above;
    page.overflow = std::max(-spare, 0.0);
    page.logo = {0, above / 2};
    if (!is_title)
        page.sheet = {{-width / 2 - padding, -height - padding},
                      {width / 2 + padding, above - ribbon}};
    return scrolled(std::move(page), top);
}

MenuPage scrolled(MenuPage page, double by) {
    page.logo.y += by;
    page.sheet = page.sheet.moved({0, by});
    for (Caption& caption : page.captions) caption.at.y += by;
    for (MenuItem& item : page.items) item.box = item.box.moved({0, by});
    return page;
}

}  // namespace demo
