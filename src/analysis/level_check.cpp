#include <utility>

#include <hangtime/analysis/level_check.hpp>

namespace hangtime {

Result<LevelCheck> check_level(const Stage& stage, const CheckOptions& options) {
    Result<SearchResult> search = find_route(stage, options.search);
    if (!search) return search.error();
    return rate_level(stage, std::move(search).value(), options);
}

LevelCheck rate_level(const Stage& stage, SearchResult search, const CheckOptions& options) {
    LevelCheck check{std::move(search)};
    if (check.search.verdict != RouteVerdict::beatable) return check;
    check.route = check.search.witness;
    if (options.difficulty) {
        check.route = forgiving_route(stage, check.route, options.search);
        check.jumps = measure_jumps(stage, check.route);
        check.clear_rate = clear_rate(stage, check.route, options.bot);
    }
    check.path = route_path(stage, check.route);
    return check;
}

}  // namespace hangtime
