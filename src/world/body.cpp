// The tables of a body's state and parameters, and the constants that the mover takes from them.
#include <hangtime/base/math.hpp>
#include <hangtime/world/mover.hpp>

#include "base/state_fields.hpp"

namespace hangtime {

static void describe(StateTable& table, Material& material) {
    table.add("grip", material.grip);
    table.add("bounce", material.bounce);
    table.add("conveyor", material.conveyor);
}

static void describe(StateTable& table, Contact& contact) {
    table.add("point", contact.point, field::real);
    table.add("normal", contact.normal, field::real);
    table.add("material", contact.material, field::real);
    table.add("id", contact.id);
    table.add("one_way", contact.one_way);
}

void describe(StateTable& table, Body& body) {
    table.add("position", body.position, {.step = 0.5, .legal = field::real_range});
    table.add("velocity", body.velocity, field::real);
    table.add("size", body.size, {InSearch::ignored, 0, Range{1e-9, 1000}});
    table.add("carried", body.carried, field::real);
    table.add("ground", body.ground, field::any);
    table.add("mask", body.mask);
    table.add("grounded", body.grounded, field::any);
    table.add("wall", body.wall, field::side);
    table.add("dropping", body.dropping, field::any);
    table.add("crushed", body.crushed, field::any);
    table.add("stuck", body.stuck, field::any);
    table.add("flipped", body.flipped);
}

void describe(ParamTable& table, BodyParams& body) {
    table.add("width", body.width,
              {Unit::tiles, {0.01, 100}, {0.25, 2}, "Width of the collision box."});
    table.add("height", body.height,
              {Unit::tiles, {0.01, 100}, {0.25, 3}, "Height of the collision box."});
    table.add("max_slope", body.max_slope,
              {Unit::degrees, {0, 89}, {0, 80}, "The steepest ground it can stand on."});
    table.add(
        "step_height", body.step_height,
        {Unit::tiles, {0, 10}, {0, 1}, "It walks up and down steps this high without a jump."});
    table.add("speed_along_slope", body.speed_along_slope,
              "Keep the speed along a slope constant, instead of the horizontal speed.");
}

void describe(ParamTable& table, AssistParams& assist) {
    table.add("corner_nudge", assist.corner_nudge,
              {Unit::tiles,
               {0, 10},
               {0, 0.5},
               "A rising head that clips a corner by this much slips past it."});
    table.add("ledge_nudge", assist.ledge_nudge,
              {Unit::tiles,
               {0, 10},
               {0, 0.5},
               "Feet that miss a ledge by this much are lifted onto it."});
}

MoverRules MoverRules::from(const BodyParams& body, const AssistParams& assist, int tick_rate) {
    // A slope drawn exactly at the limit is floor, however its ends were rounded.
    const double limit = math::radians(body.max_slope + 0.01);
    return {.tick_seconds = 1.0 / tick_rate,
            .max_gradient = math::sin(limit) / math::cos(limit),
            .step_height = body.step_height,
            .corner_nudge = assist.corner_nudge,
            .ledge_nudge = assist.ledge_nudge,
            .speed_along_slope = body.speed_along_slope};
}

}  // namespace hangtime
