// The prepared curls. Light comes from the top left.
#include <array>
#include <cstddef>

#include <hangtime/paper/curl.hpp>

namespace hangtime::paper {
namespace {

using Band = CurlShading::Band;

/// The top left corner is rolled over, and casts a shadow.
constexpr auto corner_bands = std::to_array<Band>({{0.08, -0.1},
                                                   {0.15, 0.15},
                                                   {0.22, 0.4},
                                                   {0.31, 0.65},
                                                   {0.37, 0.4},
                                                   {0.41, 0.15},
                                                   {0.45, -0.5},
                                                   {0.5, -0.3},
                                                   {0.57, -0.12}});
/// The top and the bottom are rolled up.
constexpr auto scroll_bands = std::to_array<Band>({{0.02, 0.15},
                                                   {0.04, 0.4},
                                                   {0.08, 0.62},
                                                   {0.11, 0.4},
                                                   {0.14, 0.15},
                                                   {0.16, -0.5},
                                                   {0.19, -0.3},
                                                   {0.23, -0.12},
                                                   {0.8, 0},
                                                   {0.83, -0.12},
                                                   {0.85, -0.35},
                                                   {0.87, 0.3},
                                                   {0.91, 0.55},
                                                   {0.94, 0.3},
                                                   {0.97, 0.05},
                                                   {1, -0.25}});
constexpr auto wave_bands = std::to_array<Band>({{0.05, 0.16},
                                                 {0.15, 0.34},
                                                 {0.2, 0.16},
                                                 {0.25, 0},
                                                 {0.3, -0.18},
                                                 {0.4, -0.36},
                                                 {0.45, -0.18},
                                                 {0.5, 0},
                                                 {0.55, 0.16},
                                                 {0.65, 0.34},
                                                 {0.7, 0.16},
                                                 {0.75, 0},
                                                 {0.8, -0.18},
                                                 {0.9, -0.36},
                                                 {0.95, -0.18}});
constexpr auto pleat_bands = std::to_array<Band>({{0.125, 0.25},
                                                  {0.25, -0.3},
                                                  {0.375, 0.25},
                                                  {0.5, -0.3},
                                                  {0.625, 0.25},
                                                  {0.75, -0.3},
                                                  {0.875, 0.25},
                                                  {1, -0.3}});

struct PreparedCurl {
    std::string_view name;
    CurlShading shading;
};

/// In the order of `Curl`.
constexpr std::array prepared_curls{PreparedCurl{"flat", {}},
                                    PreparedCurl{"corner", {{1, 1}, corner_bands}},
                                    PreparedCurl{"scroll", {{0, 1}, scroll_bands}},
                                    PreparedCurl{"wave", {{0.75, 0.25}, wave_bands}},
                                    PreparedCurl{"pleats", {{1, 0}, pleat_bands}}};

}  // namespace

Curl next_curl(Curl curl) {
    return static_cast<Curl>((static_cast<std::size_t>(curl) + 1) % prepared_curls.size());
}

std::string_view curl_name(Curl curl) {
    return prepared_curls.at(static_cast<std::size_t>(curl)).name;
}

std::optional<Curl> find_curl(std::string_view name) {
    for (std::size_t index = 0; index < prepared_curls.size(); ++index) {
        if (prepared_curls[index].name == name) return static_cast<Curl>(index);
    }
    return std::nullopt;
}

double CurlShading::light_at(Vec2 uv) const {
    for (const Band& band : bands) {
        if (dot(uv, axis) <= band.end) return band.light;
    }
    return 0;
}

CurlShading curl_shading(Curl curl) {
    return prepared_curls.at(static_cast<std::size_t>(curl)).shading;
}

}  // namespace hangtime::paper
