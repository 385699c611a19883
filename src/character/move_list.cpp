#include <string>

#include <hangtime/character/move_list.hpp>

namespace hangtime {

MoveList& MoveList::operator=(const MoveList& other) {
    if (this == &other) return *this;
    moves_.resize(other.moves_.size());
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        const detail::AnyMove& source = *other.moves_[i];
        if (moves_[i] && moves_[i]->type() == source.type())
            moves_[i]->assign(source);
        else
            moves_[i] = source.clone();
    }
    return *this;
}

void MoveList::append(std::string name, std::unique_ptr<detail::AnyMove> move) {
    if (!moves_.empty())
        move->state_offset = moves_.back()->state_offset + moves_.back()->state_size();
    move->name = std::move(name);
    move->id = custom_move(moves_.size());
    moves_.push_back(std::move(move));
}

Result<> MoveList::validate() const {
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        const detail::AnyMove& move = *moves_[i];
        if (i < capacity && move.state_offset + move.state_size() <= Character::custom_capacity)
            continue;
        return Problem{.message = "there is room for " + std::to_string(capacity) + " moves with " +
                                  std::to_string(Character::custom_capacity) +
                                  " bytes of state in all",
                       .key = move.name};
    }
    return {};
}

std::vector<std::string> MoveList::names() const {
    std::vector<std::string> all;
    all.reserve(moves_.size());
    for (const auto& move : moves_) all.push_back(move->name);
    return all;
}

detail::AnyMove& MoveList::find(const detail::MoveType* type) const {
    for (const auto& move : moves_) {
        if (move->type() == type) return *move;
    }
    // Two anonymous namespaces give their different types one name.
    const std::string_view name = type->name;
    for (const auto& move : moves_) {
        if (name == move->type()->name && name.find("anonymous") == std::string_view::npos)
            return *move;
    }
    abort_with({"no move of that type has been added"});
}

}  // namespace hangtime
