#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <hangtime/world/box_index.hpp>

#include "base/inlining.hpp"

namespace hangtime::detail {

/// Finds the items of one of a level's lists that are near a place. A list that is short, or has
/// changed length since, is gone through whole.
class ListIndex {
public:
    /// No more items than this are quicker to test one by one.
    static constexpr std::size_t short_list = 8;

    ListIndex() = default;
    template <class Item, class BoundsOf>
    ListIndex(const std::vector<Item>& list, const BoundsOf& bounds_of) {
        if (list.size() <= short_list) return;
        std::vector<Box> boxes;
        boxes.reserve(list.size());
        for (const Item& item : list) boxes.push_back(finite(std::invoke(bounds_of, item)));
        index_ = BoxIndex{boxes};
        size_ = list.size();
    }

    /// Calls `visit(index)`, in order, for each item that touches `area`, and perhaps for more.
    template <class Item, class Visit>
    void each(const std::vector<Item>& list, const Box& area, const Visit& visit) const {
        if (list.size() != size_) {
            for (std::uint32_t i = 0; i < list.size(); ++i) visit(i);
        } else if (index_.may_touch(area)) {
            each_indexed(area, visit);
        }
    }

    /// A test in constant time, which is false only if no item touches `area`.
    template <class Item>
    bool may_touch(const std::vector<Item>& list, const Box& area) const {
        return list.size() != size_ || index_.may_touch(area);
    }

    /// Whether the bounds of any item touch `area`.
    template <class Item, class BoundsOf>
    bool any_touches(const std::vector<Item>& list, const Box& area, BoundsOf bounds_of) const {
        if (!may_touch(list, area)) return false;
        bool found = false;
        each(list, area, [&](std::uint32_t i) {
            found = found || std::invoke(bounds_of, list[i]).touches(area);
        });
        return found;
    }

private:
    template <class Visit>
    HANGTIME_NOINLINE void each_indexed(const Box& area, const Visit& visit) const {
        index_.each_in_order(area, visit);
    }

    /// Nothing checks a level that is made in code, and one NaN would hide other items.
    static Box finite(const Box& box) {
        constexpr double limit = 1e100;
        const auto within = [=](Vec2 point) {
            return Vec2{std::fmin(std::fmax(point.x, -limit), limit),
                        std::fmin(std::fmax(point.y, -limit), limit)};
        };
        return Box::around(within(box.min), within(box.max));
    }

    BoxIndex index_;
    std::size_t size_ = 0;
};

}  // namespace hangtime::detail
