#include "formats/ldtk/project.hpp"

#include "formats/file/native_path.hpp"
#include "formats/level/readers.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

/// A level as the project lists it.
struct LdtkEntry {
    JsonValue value{};
    LevelPlace place{};  ///< Without its bounds, which depend on the options.
    MapPoint top_left{0, 0};
    MapPoint size{0, 0};
    /// In a linear world the file gives no places and no neighbours. This is then the way to the next level.
    MapPoint linear_step{0, 0};
    std::size_t world = 0;  ///< Equal for the levels of one world.

    std::string full_name() const {
        return place.world.empty() ? place.name : place.world + "/" + place.name;
    }
};

class LdtkProject {
public:
    LdtkProject(const JsonDocument& document, const LevelOptions& options)
        : file_{document, log_}, definitions_(file_), options_(options) {
        const JsonValue root = document.root();
        add_world(root, "");
        for (const JsonValue world : root["worlds"].items()) add_world(world, world["identifier"].text());
        if (entries_.empty()) root.refuse("the project has no levels");
    }

    std::size_t size() const { return entries_.size(); }

    std::size_t find(std::string_view name) const {
        if (name.empty()) return 0;
        std::vector<std::string> all;
        std::vector<std::string> matching;
        std::size_t found = 0;
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            const LdtkEntry& entry = entries_[index];
            all.push_back(entry.full_name());
            if (entry.place.name != name && entry.place.iid != name && all.back() != name) continue;
            matching.push_back(all.back());
            found = index;
        }
        if (matching.size() == 1) return found;
        throw LevelFault{{.cause = matching.empty() ? "no level is named " + in_quotes(name) +
                                                          ": the project has " + names_in_quotes(all)
                                                    : "several levels are named " + in_quotes(name) +
                                                          ": choose among " + names_in_quotes(matching),
                          .file = file_.document.root().path().text()}};
    }

    /// `own_file` is the level's own file, if that has been read already.
    Level read(std::size_t index, const JsonDocument* own_file = nullptr) {
        const JsonValue value = entries_[index].value;
        std::optional<JsonDocument> opened;
        if (own_file == nullptr && !value["layerInstances"] && value["externalRelPath"]) {
            const std::string_view name = value["externalRelPath"].text();
            const FilePath path = value.path().beside(name);
            const Result<std::string> text = read_file(path, largest_level_file);
            if (!text)
                value["externalRelPath"].refuse("the level's file " + in_quotes(name) + ": " +
                                                text.error().cause);
            file_.spot(value).count_memory(text->size() / 8);
            own_file = &opened.emplace(*text, path, level_json_limits);
        }
        const LdtkFile file{own_file != nullptr ? *own_file : file_.document, log_};
        Level level;
        LdtkBuild build{definitions_, file, options_, level};
        read_ldtk_level(build, own_file != nullptr ? own_file->root() : value);
        if (opened) level.files.push_back(opened->root().path());
        add_places(level, index, {.scale = build.transform.scale});
        const std::vector<Error> warnings = log_.take_warnings();
        level.warnings.insert(level.warnings.begin(), warnings.begin(), warnings.end());
        return level;
    }

private:
    void add_world(JsonValue world, std::string_view name) {
        const std::string_view layout = world["worldLayout"].text("");
        const MapPoint step(layout == "LinearHorizontal" ? 1 : 0, layout == "LinearVertical" ? 1 : 0);
        MapPoint next(0, 0);
        for (const JsonValue level : world["levels"].items()) {
            LdtkEntry entry{.value = level,
                            .place = {.name = std::string(level["identifier"].text()),
                                      .world = std::string(name),
                                      .iid = std::string(level["iid"].text("")),
                                      .depth = level["worldDepth"].integer(0)},
                            .top_left = step != MapPoint(0, 0)
                                            ? next
                                            : MapPoint(level["worldX"].real(0), level["worldY"].real(0)),
                            .size = {level["pxWid"].integer({}, 1), level["pxHei"].integer({}, 1)},
                            .linear_step = step,
                            .world = world.offset()};
            file_.spot(level).count_memory(2 * (sizeof entry + name.size()));
            next += step * entry.size;
            // Before LDtk 1.0 a neighbour was known by its uid.
            for (const char* key : {"iid", "uid"}) by_id_[level[key].spelling()] = entries_.size();
            entries_.push_back(std::move(entry));
        }
        by_id_.erase("");
    }

    void add_places(Level& level, std::size_t index, const MapTransform& transform) const {
        const LdtkEntry& own = entries_[index];
        const auto place_of = [&](std::size_t other, std::string_view side) {
            LevelPlace place = entries_[other].place;
            file_.spot(own.value).count_memory(sizeof place + place.name.size() + place.world.size() +
                                               place.iid.size());
            place.bounds = transform.region(entries_[other].top_left, entries_[other].size);
            place.side = side;
            return place;
        };
        level.place = place_of(index, "");
        if (own.linear_step != MapPoint(0, 0)) {
            const bool across = own.linear_step.x != 0;
            if (index > 0 && entries_[index - 1].world == own.world)
                level.neighbours.push_back(place_of(index - 1, across ? "w" : "n"));
            if (index + 1 < entries_.size() && entries_[index + 1].world == own.world)
                level.neighbours.push_back(place_of(index + 1, across ? "e" : "s"));
            return;
        }
        for (const JsonValue neighbour : own.value["__neighbours"].items()) {
            const auto found =
                by_id_.find(neighbour[neighbour.has("levelIid") ? "levelIid" : "levelUid"].spelling());
            if (found != by_id_.end()) {
                level.neighbours.push_back(place_of(found->second, neighbour["dir"].text()));
            } else {
                file_.spot(neighbour).warn("the neighbour is left out: the project has no such level");
            }
        }
    }

    LevelLog log_;
    LdtkFile file_;
    LdtkDefinitions definitions_;
    const LevelOptions& options_;
    std::vector<LdtkEntry> entries_;
    std::map<std::string_view, std::size_t> by_id_;
};

/// A level's own file lacks the definitions. LDtk keeps it in a folder that has its project's name.
Level read_with_its_project(const JsonDocument& document, const LevelOptions& options) {
    const JsonValue root = document.root();
    std::string name = root.path().text();
    // The name may leave its folder's own name out, as "Room.ldtkl" and "../Room.ldtkl" do.
    const std::filesystem::path folder = native_path(root.path()).parent_path().filename();
    if (!root.path().file_system() && (folder.empty() || folder == "." || folder == "..")) {
        std::error_code unknown;
        name =
            FilePath(std::filesystem::absolute(native_path(root.path()), unknown).lexically_normal()).text();
    }
    const FilePath path = root.path().with_text(name.substr(0, name.find_last_of("/\\")) + ".ldtk");
    const Result<std::string> text = read_file(path, largest_level_file);
    if (!text) {
        root.refuse("the file is one level of an LDtk project, and that is not at " + in_quotes(path.text()) +
                    ": load the project, and name the level");
    }
    const JsonDocument project_document(*text, path, level_json_limits);
    LdtkProject project(project_document, options);
    Level level = project.read(project.find(root[root.has("iid") ? "iid" : "identifier"].text()), &document);
    level.files.push_back(path);
    return level;
}

}  // namespace

bool is_ldtk_json(JsonValue root) {
    return root.has("jsonVersion") || root.has("layerInstances") ||
           (root.has("defs") && (root.has("levels") || root.has("worlds")));
}

Result<std::vector<Level>> read_ldtk(const JsonDocument& document, const LevelOptions& options,
                                     bool every_level) {
    if (auto valid = check_wall_rules(options); !valid) return failure(valid.error());
    std::vector<Level> levels;
    if (document.root().has("layerInstances")) {
        levels.push_back(read_with_its_project(document, options));
        return levels;
    }
    LdtkProject project(document, options);
    const std::size_t first = every_level ? 0 : project.find(options.name);
    for (std::size_t index = first; index < (every_level ? project.size() : first + 1); ++index)
        levels.push_back(project.read(index));
    return levels;
}

}  // namespace shmup::detail
