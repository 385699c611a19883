#include <utility>

#include <hangtime/stage/level.hpp>

namespace hangtime {

EditedLevel::EditedLevel(Level level) : level_{std::make_shared<Level>(std::move(level))} {}

bool EditedLevel::apply(const TileEdit& edit) {
    if (!edits_.empty() && edit.tick < edits_.back().tick) return false;
    const Tile old = level_->tiles.at(edit.x, edit.y);
    if (!level_->tiles.set(edit.x, edit.y, edit.tile)) return false;
    edits_.push_back(edit);
    replaced_.push_back(old);
    return true;
}

void EditedLevel::rewind(Ticks tick) {
    while (!edits_.empty() && edits_.back().tick > tick) {
        level_->tiles.set(edits_.back().x, edits_.back().y, replaced_.back());
        edits_.pop_back();
        replaced_.pop_back();
    }
}

}  // namespace hangtime
