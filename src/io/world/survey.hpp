#pragma once

#include <span>
#include <vector>

#include <hangtime/io/world_file.hpp>

#include "io/world/room_store.hpp"

namespace hangtime::map {

/// Looks at every room once, and keeps only its objects until the rooms are linked.
class Survey {
public:
    explicit Survey(RoomStore& store) : store_{store}, records_{store.records} {}

    Result<> look_at_all();
    /// Starts from a lone map. A file that is not there is left to the door that names it.
    Result<> follow_doors();
    /// Whether an object of the rooms seen so far refers to another room.
    bool saw_reference() const { return saw_reference_; }

    /// Chooses the start, and looks again at each room that the others show to be read wrongly.
    Result<> settle();
    std::vector<RoomInfo> rooms() const;
    std::vector<RoomLink> link(std::span<RoomInfo> rooms);
    /// What every room says is said once. What only some say of the mapping is not so of the world.
    Warnings warnings();
    /// What is wrong with the first room's doors.
    const Warnings& door_warnings() const { return door_warnings_; }

    /// Whether the first map's doors are only the ends of a level: none is a way in as well.
    bool only_exits() const;

private:
    /// Of the rooms with the surest spawn, one that is called the start, or else the first. The
    /// maps of a `.world` are in no order, so there the first is only a guess.
    std::size_t choose_start();
    /// The rank of the surest goal; 0 if each room has a start, and so may have its own end.
    int surest_shared_goal() const;
    Problem too_many() const;
    /// One that cannot be read costs only the door that leads to it.
    void add_followed(Placement place);
    /// Its links may settle what was doubtful in a room.
    void report_again(std::size_t room);
    void keep_report(std::size_t room, LevelFile& file);
    Result<> look_at(std::size_t room);

    RoomStore& store_;
    std::vector<RoomRecord>& records_;
    std::vector<Level> levels_;
    std::vector<LevelFile> reports_;  ///< Only their sizes, layers and decisions.
    Warnings door_warnings_;
    bool followed_ = false;
    bool saw_reference_ = false;
};

}  // namespace hangtime::map
