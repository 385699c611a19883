#include "rooms/level_files.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/playtest_file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/world_file.hpp>

#include "platform/files.hpp"
#include "sim/history.hpp"

namespace demo {
namespace {

/// The images of a level or a world, each read once.
class ImageStore {
public:
    /// With `read` empty, they come from the disk.
    explicit ImageStore(hangtime::FileReader read) : read_{std::move(read)} {}

    hangtime::Result<std::shared_ptr<Image>> load(const hangtime::ArtImage& source) {
        const std::pair key{source.file, source.transparent};
        if (const auto known = images_.find(key); known != images_.end()) return known->second;
        auto image = load_image(source, pixels_left_, read_);
        if (!image) return image;
        pixels_left_ -= (*image)->pixels.size();
        images_.emplace(key, *image);
        return image;
    }

private:
    std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, std::shared_ptr<Image>>
        images_;
    hangtime::FileReader read_;
    std::size_t pixels_left_ = Art::max_pixels;
};

/// Null if there is no image that can be read. Those that cannot are warnings.
std::shared_ptr<const Art> load_art(hangtime::LevelArt layout, ImageStore& store,
                                    hangtime::Warnings& warnings) {
    constexpr std::size_t most_named = 8;
    Art art{std::move(layout)};
    std::size_t failures = 0;
    for (const hangtime::ArtImage& source : art.layout.images) {
        const auto image = store.load(source);
        art.images.push_back(image ? *image : nullptr);
        if (!image && ++failures <= most_named) warnings.push_back(image.error());
    }
    if (failures > most_named)
        warnings.push_back({fmt::format("{} more images are not drawn", failures - most_named)});
    if (failures == art.images.size()) return nullptr;
    art.complete = failures == 0;
    return std::make_shared<const Art>(std::move(art));
}

/// Adds what is wrong with its moves and its things.
void add_play_warnings(hangtime::Level& level) {
    for (const hangtime::Warnings& found :
         {read_moves(level).warnings, read_things(level, base_tuning().moves).warnings})
        level.warnings.insert(level.warnings.end(), found.begin(), found.end());
}

std::vector<std::string> names_of(const hangtime::Atlas& atlas) {
    std::vector<std::string> names;
    for (const hangtime::RoomInfo& room : atlas.rooms()) names.push_back(room.name);
    return names;
}

/// A map of a world may have a mapping file of its own, which overrules the world's.
std::filesystem::path mapping_of_room(const LevelRequest& request, const std::string& room,
                                      std::span<const std::filesystem::path> sources) {
    using hangtime::mapping_path;
    const std::filesystem::path shared = mapping_path(request.path);
    // A room is named by its map's stem, or by its path if two maps have one stem.
    const std::filesystem::path name = hangtime::to_path(room);
    const auto by_stem = mapping_path(std::filesystem::path{name} += ".tmx");
    const auto by_path = mapping_path(request.path.parent_path() / name).lexically_normal();
    for (const std::filesystem::path& file : sources) {
        std::error_code ignored;
        const bool own = file.filename() == by_stem || file.lexically_normal() == by_path;
        if (own && file != shared && exists(file, ignored)) return file;
    }
    return request.options.mapping.empty() ? shared : request.options.mapping;
}

std::shared_ptr<const Reading> reading_of(hangtime::LevelFile& file, const LevelRequest& request,
                                          std::span<const std::filesystem::path> sources) {
    if (request.options.read) return nullptr;  // it has no mapping file to change
    return std::make_shared<const Reading>(Reading{{.name = file.name,
                                                    .layers = std::move(file.layers),
                                                    .decisions = std::move(file.decisions),
                                                    .index = file.index},
                                                   mapping_of_room(request, file.name, sources)});
}

/// The warnings about images are those of the first room.
hangtime::Result<UserLevel> open_world(LevelRequest request, hangtime::WorldFile world) {
    auto first = world.room(world.atlas.start());
    if (!first) return first.error();
    const auto store = std::make_shared<ImageStore>(request.options.read);
    if (!is_game_level(first->level)) {
        for (const hangtime::ArtImage& image : first->art.images)
            world.sources.push_back(image.file);
        load_art(std::move(first->art), *store, world.warnings);
    }
    const auto late = std::make_shared<std::vector<std::filesystem::path>>();
    const auto art_of = [store, late, room = world.room](std::size_t index) {
        auto file = room(index);
        if (!file) return std::shared_ptr<const Art>{};
        for (const hangtime::ArtImage& image : file->art.images) late->push_back(image.file);
        hangtime::Warnings ignored;  // its collision is drawn in their place
        return load_art(std::move(file->art), *store, ignored);
    };
    auto place = make_world_place(request.path.filename().string(), world.atlas, art_of);
    if (!place) return place.error();
    const auto known = std::make_shared<std::map<std::size_t, std::shared_ptr<const Reading>>>();
    const auto reading = [known, request, sources = world.sources,
                          room = world.room](std::size_t index) {
        const auto [entry, is_new] = known->try_emplace(index);
        if (!is_new) return entry->second;
        if (auto file = room(index)) entry->second = reading_of(*file, request, sources);
        return entry->second;
    };
    return UserLevel{.request = std::move(request),
                     .place = std::move(*place),
                     .name = {},
                     .names = names_of(world.atlas),
                     .warnings = std::move(world.warnings),
                     .sources = std::move(world.sources),
                     .reading = reading,
                     .late_sources = late};
}

hangtime::Result<UserLevel> open_loaded(LevelRequest request, hangtime::WorldFile world) {
    if (world.is_world && world.atlas.rooms().size() > 1)
        return open_world(std::move(request), std::move(world));
    auto file = world.room(world.atlas.start());
    if (!file) return file.error();
    // A room knows nothing of the project that it is in.
    if (file->names.empty()) file->names = names_of(world.atlas);
    file->sources = world.sources;
    file->level.warnings = world.warnings;
    add_play_warnings(file->level);
    if (is_game_level(file->level)) file->art = {};  // its tiles are only for the editor
    Place place = make_place(request.path.filename().string(), std::move(file->level));
    for (const hangtime::ArtImage& image : file->art.images) file->sources.push_back(image.file);
    hangtime::Warnings warnings = place.level->warnings;
    ImageStore store{request.options.read};
    place.art = load_art(std::move(file->art), store, warnings);
    std::shared_ptr<const Reading> reading = reading_of(*file, request, file->sources);
    return UserLevel{.request = std::move(request),
                     .place = std::move(place),
                     .name = std::move(file->name),
                     .names = std::move(file->names),
                     .warnings = std::move(warnings),
                     .sources = std::move(file->sources),
                     .reading = [shared = std::move(reading)](std::size_t) { return shared; }};
}

hangtime::Result<Place> place_of_replay(const std::string& name,
                                        const hangtime::Recording& recording) {
    if (!recording.level) return hangtime::Problem{"it is of another game, and holds no level"};
    const bool bare =
        recording.game != Simulation::name && recording.game != hangtime::Adventure::name;
    const hangtime::Recording& shown =
        bare && recording.stage_view ? *recording.stage_view : recording;
    auto place =
        shown.atlas ? make_world_place(name, *shown.atlas) : unpack_place(name, *shown.level);
    if (place) place->bare = bare;
    return place;
}

hangtime::Result<hangtime::Playback> play_in(const Place& place, hangtime::Recording recording) {
    const auto stock = make_adventure(place, base_tuning(), {}, recording.tick_rate);
    if (!stock) return stock.error();
    return play_back(std::move(recording), {*stock, place.course});
}

}  // namespace

std::vector<std::filesystem::path> campaign_files() {
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator{asset("levels"), ignored}) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() == ".tmx" && !file.filename().string().starts_with('.'))
            files.push_back(file);
    }
    // By number first, so that 10 follows 9.
    std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
        const std::string name = file.filename().string();
        const std::size_t digits = name.find_first_not_of("0123456789");
        return std::pair{digits == 0 ? std::string::npos : digits, name};
    });
    return files;
}

Place make_own_place(std::string name, hangtime::Level level) {
    const hangtime::LevelMoves moves = hangtime::read_moves(level);
    add_play_warnings(level);
    Place place = make_place(std::move(name), std::move(level));
    if (place.title.empty()) place.title = place.name;
    for (const std::string& move : moves.listed) place.course.needs.push_back(move + ".enabled");
    return place;
}

hangtime::Result<Place> load_campaign_level(const std::filesystem::path& file, int number) {
    auto level = hangtime::load_level(file);
    if (!level) return level.error();
    Place place = make_own_place(file.stem().string(), std::move(*level));
    place.number = number;
    place.file = file;
    return place;
}

hangtime::Result<std::vector<Place>> load_campaign() {
    std::vector<Place> places;
    for (const std::filesystem::path& file : campaign_files()) {
        auto place = load_campaign_level(file, static_cast<int>(places.size()) + 1);
        if (!place) return place.error();
        places.push_back(std::move(*place));
    }
    return places;
}

std::filesystem::path game_world_file() {
    return asset("levels/world.ldtk");
}

hangtime::Result<Place> load_game_world() {
    const auto world = hangtime::load_world(game_world_file());
    if (!world) return world.error();
    auto place = make_world_place(game_world_name, world->atlas);
    if (!place) return place;
    place->file = game_world_file();
    std::set<std::string> moves;
    for (std::size_t room = 0; room < world->atlas.rooms().size(); ++room) {
        const auto level = world->atlas.level(room);
        if (!level) return level.error();
        for (const std::string& move : hangtime::read_moves(**level).listed) moves.insert(move);
    }
    for (const std::string& move : moves) place->course.needs.push_back(move + ".enabled");
    return place;
}

hangtime::Result<UserLevel> UserLevel::open(LevelRequest request) {
    if (hangtime::lower_case(request.path.extension().string()) == ".replay") {
        auto recording = hangtime::load_replay(request.path);
        if (!recording) return recording.error();
        return of_replay(std::move(request), std::move(*recording));
    }
    request.options.art = true;
    auto world = hangtime::load_world(request.path, request.options);
    if (!world) return world.error();
    return open_loaded(std::move(request), std::move(*world));
}

hangtime::Result<UserLevel> UserLevel::of_replay(LevelRequest request,
                                                 hangtime::Recording recording) {
    auto place = place_of_replay(request.path.filename().string(), recording);
    const auto playback = place ? play_in(*place, recording) : place.error();
    if (!playback) {
        hangtime::Problem problem = playback.error();
        problem.file = request.path.string();
        return problem;
    }
    std::vector sources{request.path};
    return UserLevel{std::move(request),
                     std::move(*place),
                     {},
                     {},
                     playback->warnings(),
                     std::move(sources),
                     std::make_shared<const hangtime::Recording>(std::move(recording))};
}

hangtime::Result<UserLevel> UserLevel::unpack(const std::filesystem::path& file,
                                              const hangtime::PackedLevel& level) {
    UserLevel unpacked{{file}, {}, {}, {}, {}, {}};
    if (level.built && level.built->rooms().size() == 1) {
        unpacked.place = unpack_place(file.filename().string(), *level.built->level(0).value());
        return unpacked;
    }
    auto world = load_world(level, true);
    if (!world) return world.error();
    auto opened = open_loaded({file, {.read = reader_of(level)}}, std::move(*world));
    if (!opened) return opened.error();
    unpacked.place = std::move(opened->place);
    unpacked.warnings = std::move(opened->warnings);
    return unpacked;
}

bool is_playtest(const std::filesystem::path& path) {
    std::error_code ignored;
    return hangtime::lower_case(path.extension().string()) == ".playtest" ||
           is_directory(path, ignored);
}

std::optional<std::string> link_saved_in(const std::filesystem::path& path) {
    std::error_code ignored;
    if (hangtime::lower_case(path.extension().string()) != ".txt" ||
        !is_regular_file(path, ignored))
        return std::nullopt;
    const auto text = hangtime::read_text_file(path, hangtime::LinkLimits::max_text_bytes);
    if (!text || !hangtime::is_link(*text) || hangtime::parse_text_level(*text))
        return std::nullopt;
    return *text;
}

hangtime::Result<hangtime::Playback> play_alone(hangtime::Recording recording) {
    const auto place = place_of_replay({}, recording);
    return place ? play_in(*place, std::move(recording)) : place.error();
}

hangtime::Atlas atlas_of(const Place& place) {
    return place.world ? place.world->atlas() : hangtime::Atlas::of(place.level);
}

std::vector<std::filesystem::path> files_needed(LevelRequest request) {
    std::vector<std::filesystem::path> files;
    request.options.read = [&](const std::filesystem::path& file) -> hangtime::Result<std::string> {
        files.push_back(file);
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(file, ignored)) return hangtime::Problem{};
        return hangtime::read_file(file, hangtime::max_level_file_bytes);
    };
    static_cast<void>(hangtime::load_world(request.path, request.options));
    return files;
}

}  // namespace demo
