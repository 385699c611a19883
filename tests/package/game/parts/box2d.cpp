#include <box2d/box2d.h>

#include <hangtime/box2d/physics_world.hpp>

int main() {
#if HANGTIME_BOX2D_MAJOR == 2
    b2World owned{{0, -10}};
    b2World* const physics = &owned;
#else
    const b2WorldDef definition = b2DefaultWorldDef();
    const b2WorldId physics = b2CreateWorld(&definition);
#endif
    const hangtime::box2d::PhysicsWorld world{physics, {.units_per_tile = 2}};
    return world.to_tiles({6, 0}).x == 3 ? 0 : 1;
}
