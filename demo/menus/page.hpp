#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>

namespace demo {

/// Something on a page that can have the focus: a button, or a slider if it has a `value`.
struct MenuItem {
    hangtime::Box box{};
    std::string label{};
    std::function<void()> pick{};
    std::string detail{};  ///< Smaller, under the label.
    std::string badge{};   ///< On a disc above the label.
    bool done = false;     ///< It has a gold badge.
    double* value = nullptr;
    hangtime::Range range{};

    /// The part of a slider that its knob moves along.
    hangtime::Box track() const {
        return {{box.center().x - 50, box.center().y - 4}, {box.max.x - 90, box.center().y + 4}};
    }
};

struct Caption {
    hangtime::Vec2 at{};  ///< Its middle.
    std::string text{};
    double size = 18;
};

/// A menu, laid out with y up about the middle of a space that is `size` at least.
struct MenuPage {
    hangtime::Vec2 size{960, 540};
    hangtime::Box sheet{};  ///< The paper that it is on. The title has none.
    std::string heading{};
    std::vector<Caption> captions{};
    std::vector<MenuItem> items{};
    std::string hint{};
};

/// The item that lies that way from `from`. Past the edge it comes round from the other side.
std::size_t neighbour(const MenuPage& page, std::size_t from, hangtime::Vec2 direction);

}  // namespace demo
