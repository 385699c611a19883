#include <box2d/box2d.h>

#include <hangtime/box2d/physics_world.hpp>

int main() {
    b2World physics{{0, -10}};
    const hangtime::box2d::PhysicsWorld world{physics, {.units_per_tile = 2}};
    return world.to_tiles({6, 0}).x == 3 ? 0 : 1;
}
