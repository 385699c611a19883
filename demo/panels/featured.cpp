#include "panels/featured.hpp"

#include <algorithm>
#include <cctype>

#include <hangtime/base/text.hpp>

namespace demo {
namespace {

/// In lower case, with a blank at each end and for all but letters.
std::string as_plain_words(std::string_view text) {
    std::string words = hangtime::lower_case(text);
    std::replace_if(
        words.begin(), words.end(), [](unsigned char c) { return std::isalpha(c) == 0; }, ' ');
    return ' ' + words + ' ';
}

}  // namespace

std::vector<std::string> featured_keys(const Course& course, const hangtime::ParamTable& table,
                                       std::size_t count) {
    std::vector<std::string> keys;
    const auto add = [&](const std::string& key) {
        if (keys.size() < count && std::ranges::count(keys, key) == 0) keys.push_back(key);
    };
    for (const Sign& sign : course.signs) {
        const std::string words = as_plain_words(sign.how);
        for (const hangtime::Param& param : table.params()) {
            if (words.find(as_plain_words(param.key)) != std::string::npos) add(param.key);
        }
    }
    for (const char* key :
         {"jump.height", "jump.time_to_apex", "run.max_speed", "hit_stop.duration"})
        add(key);
    return keys;
}

}  // namespace demo
