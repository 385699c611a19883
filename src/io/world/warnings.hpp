#pragma once

#include <cstddef>
#include <map>
#include <string>

#include <hangtime/io/level_file.hpp>

namespace hangtime::map {

/// What only the whole of a game's levels shows: objects that play no part, and the lack of an end.
class LooseEnds {
public:
    void add(const LevelFile& room);
    /// With `end_given`, the mapping says where the game ends, or that it does not.
    Warnings warnings(bool end_given) const;

private:
    std::map<std::string, Decision> unknown_;  ///< Objects, by name.
    std::map<std::string, Decision> by_id_;    ///< Tiles that a game may know by their ids.
    std::map<std::string, Decision> prizes_;   ///< Known objects that a game may end at.
    double longest_side_ = 0;
    std::size_t rooms_ = 0;
    bool has_goal_ = false;
};

bool has_goal(const LevelFile& file);

}  // namespace hangtime::map
