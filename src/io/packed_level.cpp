// A level with its side files in memory: gathering them, and loading from them alone.
#include <algorithm>
#include <array>
#include <memory>
#include <system_error>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/playtest_file.hpp>

#include "io/level_sources.hpp"
#include "io/reading.hpp"
#include "io/tiled/properties.hpp"

namespace hangtime {
namespace packing {
namespace {

namespace fs = std::filesystem;
using DiskFiles = std::map<fs::path, std::string>;

/// Where the readers take a pack to be. It is never opened.
fs::path pack_root() {
    return tiled::full_path("/playtest");
}

fs::path path_in_pack(const std::string& name) {
    return pack_root() / to_path(name);
}

bool is_under(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

FolderLister lister_of(const PackedLevel& level) {
    std::map<fs::path, std::vector<fs::path>> folders;
    for (const auto& [name, bytes] : level.files) {
        const fs::path path = path_in_pack(name);
        folders[path.parent_path() / ""].push_back(path.filename());
    }
    return [folders = std::move(folders)](const fs::path& folder) {
        const auto found = folders.find(tiled::full_path(folder) / "");
        return found != folders.end() ? found->second : std::vector<fs::path>{};
    };
}

/// A level may call any file an image, and that must not send it away.
bool is_image(const fs::path& path, std::string_view bytes) {
    constexpr std::array<std::string_view, 4> signatures{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM"};
    return lower_case(to_generic_utf8(path.extension())) == ".tga" ||
           std::any_of(signatures.begin(), signatures.end(),
                       [&](std::string_view signature) { return bytes.starts_with(signature); });
}

Result<std::string> read_ordinary(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_other(path, ignored)) return Problem{"it is not an ordinary file", to_utf8(path)};
    return read_file(path, max_level_file_bytes);
}

/// What is played, with every room loaded.
Result<Atlas> whole_atlas(const WorldFile& world) {
    const Atlas& atlas = world.atlas;
    if (world.is_world) {
        const Result<> loaded = atlas.load_all();
        return loaded ? Result<Atlas>{atlas} : loaded.error();
    }
    const Result<std::shared_ptr<const Level>> level = atlas.level(atlas.start());
    return level ? Result<Atlas>{Atlas::of(*level)} : level.error();
}

std::set<fs::path> images_of(const WorldFile& world) {
    std::set<fs::path> images;
    for (std::size_t room = 0; room < world.atlas.rooms().size(); ++room) {
        if (!world.is_world && room != world.atlas.start()) continue;
        const Result<LevelFile> file = world.room(room);
        if (!file) continue;
        for (const ArtImage& image : file->art.images) images.insert(tiled::full_path(image.file));
    }
    return images;
}

/// Such as "home/ana": the first two folders of a path, which on most systems name the user.
fs::path private_part(const fs::path& folder) {
    fs::path part;
    int count = 0;
    for (const fs::path& name : folder.relative_path()) {
        if (count++ < 2) part /= name;
    }
    return part;
}

bool mentions(std::string_view bytes, const fs::path& part) {
    if (!part.has_parent_path()) return false;
    const std::string outer = to_generic_utf8(part.parent_path());
    const std::string inner = to_generic_utf8(part.filename());
    constexpr std::array separators{"/", "\\", "\\\\", "\\/"};
    return std::any_of(separators.begin(), separators.end(), [&](const char* separator) {
        return bytes.find(separator + outer + separator + inner) != std::string_view::npos;
    });
}

/// Names the files from the deepest folder that has them all.
Result<PackedLevel> pack_files(const DiskFiles& files, const fs::path& path,
                               const LevelOptions& options) {
    const fs::path own = private_part(path.parent_path());
    fs::path root = path.parent_path();
    for (const auto& [file, bytes] : files) {
        while (!is_under(file, root) && root.has_relative_path()) root = root.parent_path();
        if (!is_under(file, root) || private_part(root) != own)
            return Problem{quote(to_generic_utf8(file.filename())) + " is too far from the level"};
        if (mentions(bytes, own))
            return Problem{quote(to_generic_utf8(file.filename())) +
                           " holds a path of this machine"};
    }
    const auto name_of = [&](const fs::path& file) {
        return to_generic_utf8(tiled::full_path(file).lexically_relative(root));
    };
    PackedLevel level{.path = name_of(path), .name = options.level};
    if (files.contains(options.mapping)) level.mapping = name_of(options.mapping);
    for (const auto& [file, bytes] : files) level.files.emplace(name_of(file), bytes);
    return level;
}

Result<> check_stands_alone(const PackedLevel& level, const Atlas& original) {
    const Result<WorldFile> world = load_world(level, true);
    const Result<Atlas> atlas = world ? whole_atlas(*world) : world.error();
    if (!atlas || !same_level(*atlas, original))
        return Problem{"the level names a side file by a full path"};
    for (const fs::path& image : images_of(*world)) {
        if (!is_under(image, pack_root()))
            return Problem{"the path of " + quote(to_generic_utf8(image.filename())) +
                           " is a full one, or leads out of the level's folders"};
    }
    const Result<std::string> bytes = encode_playtest({.level = level, .tunings = {""}});
    return bytes ? Result<>{} : bytes.error();
}

WorldFile world_of_built(const Atlas& atlas) {
    const auto room = [atlas](std::size_t index) -> Result<LevelFile> {
        if (index >= atlas.rooms().size()) return Problem{"there is no such room"};
        const Result<std::shared_ptr<const Level>> level = atlas.level(index);
        if (!level) return level.error();
        return LevelFile{.level = **level, .name = atlas.rooms()[index].name};
    };
    return {.atlas = atlas, .is_world = atlas.rooms().size() > 1, .room = room, .room_alone = room};
}

}  // namespace
}  // namespace packing

FileReader reader_of(const PackedLevel& level) {
    const auto files = std::make_shared<const std::map<std::string, std::string>>(level.files);
    return [files](const std::filesystem::path& path) -> Result<std::string> {
        const auto found = files->find(
            to_generic_utf8(tiled::full_path(path).lexically_relative(packing::pack_root())));
        if (found == files->end()) return Problem{"it is not in the playtest", to_utf8(path)};
        return found->second;
    };
}

Result<WorldFile> load_world(const PackedLevel& level, bool art) {
    if (level.built) return packing::world_of_built(*level.built);
    LevelOptions options{.level = level.name, .art = art, .read = reader_of(level)};
    if (!level.mapping.empty()) options.mapping = packing::path_in_pack(level.mapping);
    Result<WorldFile> world =
        read_world(packing::path_in_pack(level.path), options,
                   std::make_shared<SourceFiles>(options.read, packing::lister_of(level)));
    if (world) world->sources.clear();
    return world;
}

Result<PackedLevel> pack_level(const std::filesystem::path& path, const LevelOptions& options,
                               Warnings& warnings) {
    const auto files = std::make_shared<packing::DiskFiles>();
    const FileReader read = options.read ? options.read : packing::read_ordinary;
    LevelOptions gathering{.level = options.level, .art = true};
    if (!options.mapping.empty()) gathering.mapping = tiled::full_path(options.mapping);
    gathering.read = [files, read](const std::filesystem::path& file) {
        Result<std::string> bytes = read(file);
        if (bytes) files->emplace(tiled::full_path(file), *bytes);
        return bytes;
    };
    const Result<WorldFile> world = load_world(tiled::full_path(path), gathering);
    const Result<Atlas> atlas = world ? packing::whole_atlas(*world) : world.error();
    if (!atlas) return atlas.error();
    for (const std::filesystem::path& image : packing::images_of(*world)) {
        Result<std::string> bytes = read(image);
        if (bytes && packing::is_image(image, *bytes))
            files->emplace(image, std::move(*bytes));
        else
            warnings.push_back({"it is missing or no image, so it is not packed", to_utf8(image)});
    }

    Result<PackedLevel> level = packing::pack_files(*files, tiled::full_path(path), gathering);
    const Result<> whole = level ? packing::check_stands_alone(*level, *atlas) : level.error();
    if (whole) return level;
    warnings.push_back(
        {"it is packed without its files and art: " + whole.error().message, to_utf8(path)});
    return PackedLevel{.built = *atlas};
}

}  // namespace hangtime
