#pragma once

#include <vector>

#include <hangtime/paper/sheet.hpp>

#include "rooms/rooms.hpp"

namespace demo {

hangtime::Result<hangtime::Level> make_paper_room();
Course make_paper_course();
std::unique_ptr<Prop> make_paper_prop();

/// Uncut: the hedge, the wall and the floor.
std::vector<hangtime::paper::Sheet> make_paper_sheets();
/// What the hedge should become.
hangtime::paper::Region topiary_target();

/// A closed curve round the strike's `blade`, with room inside for `body` to follow. A forward
/// one is flat below, so that its ribbon leaves a level floor.
std::vector<hangtime::Vec2> slash_stroke(const hangtime::Box& body, const hangtime::Box& blade,
                                         hangtime::Vec2 aim, double ribbon_width);

}  // namespace demo
