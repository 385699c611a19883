#include <algorithm>

#include <hangtime/world/world.hpp>

namespace hangtime {

double combine(Combine mode, double body, double surface) {
    switch (mode) {
        case Combine::minimum: return std::min(body, surface);
        case Combine::maximum: return std::max(body, surface);
        case Combine::average: return (body + surface) / 2;
        case Combine::product: break;
    }
    return body * surface;
}

void describe(ParamTable& table, MaterialParams& material) {
    const std::vector<std::string_view> modes{"minimum", "maximum", "average", "product"};
    table.add("grip", material.grip,
              {Unit::factor, {0, 100}, {0, 2}, "How well the feet hold the ground."});
    table.add("grip_combine", material.grip_combine, modes,
              "How that and the ground's grip become one.");
    table.add("bounce", material.bounce,
              {Unit::factor, {0, 1}, {0, 1}, "Share of its speed that an impact gives back."});
    table.add("bounce_combine", material.bounce_combine, modes,
              "How that and a surface's bounce become one.");
    table.add("min_bounce_speed", material.min_bounce_speed,
              {Unit::speed,
               {0.01, 10'000},
               {0.5, 10},
               "A slower rebound is dropped, so that it comes to rest."});
}

}  // namespace hangtime
