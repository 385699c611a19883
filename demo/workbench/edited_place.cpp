#include "workbench/edited_place.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

namespace demo {
namespace {

using hangtime::Result;

std::shared_ptr<const void> token_of(const Place& place) {
    if (place.world) return place.world;
    return place.level;
}

std::shared_ptr<EditedPlace::Room> room_of_draft(std::string title, hangtime::Draft draft) {
    auto room = std::make_shared<EditedPlace::Room>(
        EditedPlace::Room{std::move(title), hangtime::DraftHistory{std::move(draft)}});
    room->tried = room->history.snapshot();
    return room;
}

std::string file_title(const std::filesystem::path& file) {
    return hangtime::to_utf8(file.filename());
}

}  // namespace

EditedPlace::EditedPlace(const Place& place, const UserLevel* source)
    : base_{place}, request_{place.file}, token_{token_of(place)} {
    if (source != nullptr) {
        request_ = source->request;
        name_ = source->name;
        names_ = source->names;
        if (std::ranges::count(source->sources, request_.path) > 0) {
            std::error_code ignored;
            folder_ = absolute(request_.path, ignored).parent_path();
            reads_file_ = !place.world && !source->recording;
        }
    }
    if (!folder_.empty() || !place.file.empty()) watcher_.emplace(request_.path);
    if (request_.path.empty()) request_.path = hangtime::to_path(place.name);
}

EditedPlace::EditedPlace() : request_{"level"} {
    const auto blank = room_of_draft("New level", hangtime::Draft::blank());
    blank->tried.reset();
    rooms_.emplace(0, blank);
}

const Result<std::shared_ptr<EditedPlace::Room>>& EditedPlace::room(std::size_t index) {
    const auto make = [&]() -> Result<std::shared_ptr<Room>> {
        if (is_world()) {
            const hangtime::Atlas& atlas = base_.world->atlas();
            const auto level = atlas.level(index);
            if (!level) return level.error();
            auto draft = hangtime::Draft::from(**level);
            if (!draft) return draft.error();
            return room_of_draft(atlas.rooms()[index].name, std::move(*draft));
        }
        auto draft = hangtime::Draft::from(pack_course(*base_.level, base_.course));
        if (!draft) return draft.error();
        auto made =
            room_of_draft(name_.empty() ? file_title(request_.path) : name_, std::move(*draft));
        if (reads_file_) made->file = hangtime::DraftFile{request_.path};
        return made;
    };
    const auto known = rooms_.find(index);
    return (known != rooms_.end() ? known : rooms_.emplace(index, make()).first)->second;
}

std::map<std::size_t, std::shared_ptr<EditedPlace::Room>> EditedPlace::rooms() const {
    std::map<std::size_t, std::shared_ptr<Room>> all;
    for (const auto& [index, made] : rooms_) {
        if (made) all.emplace(index, *made);
    }
    return all;
}

bool EditedPlace::unsaved() const {
    return std::ranges::any_of(rooms(),
                               [](const auto& entry) { return entry.second->history.unsaved(); });
}

bool EditedPlace::is(const Place& place) const {
    return token_.lock() == token_of(place);
}

bool EditedPlace::outdated() const {
    return renamed_ || std::ranges::any_of(rooms(), [](const auto& entry) {
               return entry.second->tried != entry.second->history.snapshot();
           });
}

hangtime::Vec2 EditedPlace::corner_of(const Room& room) {
    return room.played.draft ? room.played.draft->bounds().min : hangtime::Vec2{};
}

Result<Place> EditedPlace::build(std::span<const hangtime::DraftRoom> drafts) const {
    // The level that it came from may still be in the list of places.
    const std::string name = file_title(request_.path) + (folder_.empty() ? ", edited" : "");
    if (is_world()) {
        auto atlas = swap_rooms(base_.world->atlas(), drafts);
        if (!atlas) return atlas.error();
        // The pictures of an edited room would show what is no longer there.
        const auto art = [world = base_.world,
                          edited = std::vector(drafts.begin(), drafts.end())](std::size_t index) {
            const bool stale = std::ranges::count(edited, index, &hangtime::DraftRoom::room) > 0;
            return stale ? nullptr : world->look(index).art;
        };
        auto place = make_world_place(name, std::move(*atlas), art);
        if (place) place->course.needs = base_.course.needs;
        return place;
    }
    Place place = unpack_place(name, *drafts[0].level);
    // What a room adds in code stays for as long as the demo runs.
    place.course.needs = base_.course.needs;
    place.add_bodies = base_.add_bodies;
    place.make_prop = base_.make_prop;
    place.corner = base_.corner.value_or(hangtime::Vec2{}) + drafts[0].draft->bounds().min;
    return place;
}

Result<> EditedPlace::play(const std::function<Result<>(UserLevel)>& take) {
    renamed_ = false;
    std::vector<hangtime::DraftRoom> drafts;
    std::shared_ptr<const std::string> text = text_;
    for (const auto& [index, made] : rooms()) {
        const std::shared_ptr<const hangtime::Draft>& draft = made->history.snapshot();
        const bool changed = std::exchange(made->tried, draft) != draft || made->history.unsaved();
        if (made->played.draft == draft) {
            drafts.push_back(made->played);
        } else if (changed || made->played.draft || !is_world()) {
            text = std::make_shared<const std::string>(to_tiled(*draft));
            auto level = hangtime::parse_tiled_level(*text);
            if (!level) return level.error();
            drafts.push_back(
                {index, draft, std::make_shared<const hangtime::Level>(std::move(*level))});
        }
    }
    Result<Place> place = build(drafts);
    if (!place) return place.error();
    const std::shared_ptr<const void> token = token_of(*place);
    // Under a name of its own, it does not share the best run of the level that it came from.
    const bool is_file = reads_file_ && !unsaved() && rooms().at(0)->file.can_save();
    Result<> taken =
        take({.request = request_,
              .place = *place,
              .name = is_file ? name_ : name_ + (name_.empty() ? "edited" : ", edited"),
              .names = names_,
              .warnings = place->level->warnings,
              .sources = {},
              .text = text});
    if (!taken) return taken;
    for (const hangtime::DraftRoom& draft : drafts) rooms_.at(draft.room).value()->played = draft;
    token_ = token;
    text_ = text;
    edited_ = true;
    return {};
}

Result<> EditedPlace::save(Room& room, const std::filesystem::path& to,
                           const hangtime::OutputFiles& outputs) {
    const std::string map = to_tiled(room.history.draft());
    if (const auto loads = hangtime::parse_tiled_level(map); !loads) return loads.error();
    if (Result<> saved = room.file.save(to, map, outputs); !saved) return saved;
    room.history.mark_saved();
    if (is_world()) return {};
    renamed_ = renamed_ || to != request_.path || !edited_;
    room.title = file_title(to);
    request_ = {to};
    name_.clear();
    names_.clear();
    folder_ = to.parent_path();
    reads_file_ = true;
    watcher_.emplace(to);
    return {};
}

std::filesystem::path EditedPlace::free_name(const Room& room,
                                             const std::filesystem::path& in) const {
    std::string title = room.title;
    std::ranges::replace_if(
        title,
        [](char c) { return std::string_view{"/\\:*?\"<>|"}.find(c) != std::string_view::npos; },
        '-');
    std::filesystem::path stem = hangtime::to_path(title);
    if (!is_world()) stem = request_.path.stem();
    if (base_.level || !room.file.path().empty()) stem += "-edited";
    for (int count = 1;; ++count) {
        std::filesystem::path name = in / stem;
        name += hangtime::to_path(count == 1 ? ".tmx" : fmt::format("-{}.tmx", count));
        std::error_code ignored;
        if (!exists(name, ignored) && !exists(hangtime::mapping_path(name), ignored)) return name;
    }
}

bool EditedPlace::file_changed(double elapsed_seconds) {
    return watcher_ && watcher_->poll(elapsed_seconds) && edited_;
}

}  // namespace demo
