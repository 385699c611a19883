#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <unordered_set>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

template <class Field>
Param bind(std::string key, ParamKind kind, Field& field, const ParamInfo& info) {
    return {std::move(key),
            kind,
            info,
            {},
            [&field] { return static_cast<double>(field); },
            [&field](double to) { field = static_cast<Field>(to); }};
}

std::string_view last_part(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

double shortest_decimal(float value) {
    std::array<char, 32> digits{};
    for (int precision = 6; precision <= 9; ++precision) {
        // Both calls follow the same locale.
        std::snprintf(digits.data(), digits.size(), "%.*g", precision, double{value});
        const double read = std::strtod(digits.data(), nullptr);
        if (static_cast<float>(read) == value) return read;
    }
    return value;
}

/// No file could hold two values under one key, or a value and a group.
Result<> check_keys_differ(const std::vector<Param>& params) {
    std::unordered_set<std::string_view> keys(2 * params.size());
    const auto clash = [](std::string_view key) {
        return Problem{.message = "two things have this key; rename the move or the parameter",
                       .key = std::string{key}};
    };
    for (const Param& param : params) {
        if (!keys.insert(param.key).second) return clash(param.key);
    }
    for (const std::string_view key : keys) {
        for (std::size_t dot = key.find('.'); dot < key.size(); dot = key.find('.', dot + 1)) {
            if (keys.contains(key.substr(0, dot))) return clash(key.substr(0, dot));
        }
    }
    return {};
}

}  // namespace

std::string_view unit_name(Unit unit) {
    switch (unit) {
        case Unit::none: break;
        case Unit::seconds:
        case Unit::window: return "s";
        case Unit::tiles: return "tiles";
        case Unit::speed: return "tiles/s";
        case Unit::acceleration: return "tiles/s²";
        case Unit::per_second: return "/s";
        case Unit::hertz: return "Hz";
        case Unit::degrees: return "degrees";
        case Unit::factor: return "×";
    }
    return "";
}

Result<> Param::check(double value) const {
    const bool in_range = value >= info.legal.min && value <= info.legal.max;
    const bool whole = kind == ParamKind::real || value == std::floor(value);
    if (in_range && whole) return {};
    std::string message = format_number(value);
    if (std::isnan(value))
        message = "NaN is not a number";
    else
        message += in_range ? " is not a whole number" : " is out of range";
    message += "; use " + format_number(info.legal.min) + " to " + format_number(info.legal.max);
    if (info.unit != Unit::none && info.unit != Unit::factor) {
        message.append(" ").append(unit_name(info.unit));
    }
    return Problem{.message = message, .key = key};
}

Result<> Param::set(double value) const {
    Result<> checked = check(value);
    if (checked) store(value);
    return checked;
}

std::string Param::format(double value) const {
    if (kind == ParamKind::flag) return value != 0 ? "true" : "false";
    if (kind == ParamKind::choice && check(value)) {
        return std::string{choices[static_cast<std::size_t>(value)]};
    }
    return format_number(value);
}

void ParamTable::add(std::string_view key, double& field, const ParamInfo& info) {
    params_.push_back(bind(full_key(key), ParamKind::real, field, info));
}

void ParamTable::add(std::string_view key, float& field, const ParamInfo& info) {
    params_.push_back(bind(full_key(key), ParamKind::real, field, info));
    params_.back().get = [&field] { return shortest_decimal(field); };
}

void ParamTable::add(std::string_view key, int& field, const ParamInfo& info) {
    params_.push_back(bind(full_key(key), ParamKind::integer, field, info));
}

void ParamTable::add(std::string_view key, bool& field, std::string_view help) {
    params_.push_back(bind(full_key(key), ParamKind::flag, field, {.help = help}));
}

void ParamTable::derive(std::string_view key, Unit unit, std::function<double()> get) {
    derived_.push_back({full_key(key), unit, std::move(get)});
}

void ParamTable::require(std::function<Result<>()> rule) {
    rules_.emplace_back([prefix = prefix_, rule = std::move(rule)]() -> Result<> {
        const Result<> result = rule();
        if (result) return {};
        Problem problem = result.error();
        if (!problem.key.empty()) problem.key.insert(0, prefix);
        return problem;
    });
}

const Param* ParamTable::find(std::string_view key) const {
    const std::string wanted = lower_case(key);
    const auto found = std::find_if(params_.begin(), params_.end(),
                                    [&](const Param& param) { return param.key == wanted; });
    return found == params_.end() ? nullptr : &*found;
}

std::string ParamTable::nearest_key(std::string_view key) const {
    const std::string typed = lower_case(key.substr(0, 128));
    std::string nearest;
    int least = std::numeric_limits<int>::max();
    for (const Param& param : params_) {
        // The last part counts most, so that a key under the wrong heading finds its own.
        const int distance = detail::edit_distance(typed, param.key) +
                             2 * detail::edit_distance(last_part(typed), last_part(param.key));
        if (distance >= least) continue;
        least = distance;
        nearest = param.key;
    }
    return nearest;
}

Result<> ParamTable::set(std::string_view key, double value) const {
    if (const Param* param = find(key)) return param->set(value);
    return Problem{.message = "unknown key; the nearest is " + nearest_key(key),
                   .key = std::string{key}};
}

Result<> ParamTable::validate() const {
    if (Result<> distinct = check_keys_differ(params_); !distinct) return distinct;
    for (const Param& param : params_) {
        if (Result<> checked = param.check(param.get()); !checked) return checked;
    }
    for (const auto& rule : rules_) {
        if (Result<> checked = rule(); !checked) return checked;
    }
    return {};
}

ParamValues ParamTable::values() const {
    ParamValues all;
    all.reserve(params_.size());
    for (const Param& param : params_) all.push_back(param.get());
    return all;
}

void ParamTable::restore(const ParamValues& values) const {
    HANGTIME_ASSERT(values.size() == params_.size());
    for (std::size_t i = 0; i < params_.size(); ++i) params_[i].store(values[i]);
}

std::string ParamTable::full_key(std::string_view key) const {
    return prefix_ + lower_case(key);
}

}  // namespace hangtime
