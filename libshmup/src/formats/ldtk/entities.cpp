#include <algorithm>
#include <cmath>

#include "formats/ldtk/project.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

/// To a thousandth of a unit. `text_from` would keep only six digits.
std::string text_of_coordinate(float number) {
    const auto thousandths = std::llround(1000 * std::min(std::abs(static_cast<double>(number)), 1e15));
    std::string text = std::to_string(thousandths / 1000);
    if (number < 0 && thousandths != 0) text.insert(text.begin(), '-');
    if (thousandths % 1000 == 0) return text;
    text.append(".").append(std::to_string(1000 + thousandths % 1000).substr(1));
    return text.erase(text.find_last_not_of('0') + 1);
}

/// Flattens fields to properties: a list's items and an object's members are named after a dot.
class LdtkFieldReader {
public:
    LdtkFieldReader(const LdtkFile& file, const LdtkLayer* layer) : file_(file), layer_(layer) {}

    void add(const std::string& name, JsonValue value, int depth) {
        if (!value) return;
        if (depth > 16) value.refuse("a field is nested more than 16 deep");
        if (name.size() > 1024) value.refuse("a field's name is longer than the limit of 1024 bytes");
        const auto inner = [&](std::string_view part) { return std::string(name).append(".").append(part); };
        if (value.type() == JsonType::list) {
            int count = 0;
            for (const JsonValue item : value.items()) add(inner(std::to_string(count++)), item, depth + 1);
            set(name, std::to_string(count), value);
        } else if (value.type() != JsonType::object) {
            set(name, std::string(value.spelling()), value);
        } else {
            for (const JsonValue member : value.members()) add(inner(member.key()), member, depth + 1);
            if (value.has("entityIid")) set(name, std::string(value["entityIid"].text()), value);
            if (layer_ == nullptr || !value.has("cx")) return;
            const MapPoint cell(value["cx"].real(), value["cy"].real());
            const Vektor2D centre = layer_->transform.point((cell + 0.5) * MapPoint(layer_->grid));
            set(inner("x"), text_of_coordinate(centre.x), value);
            set(inner("y"), text_of_coordinate(centre.y), value);
        }
    }

    void set(std::string name, std::string text, JsonValue value) {
        file_.spot(value).count_memory(sizeof(Properties::Entry) + name.size() + text.size());
        properties_[std::move(name)] = std::move(text);
        if (std::ssize(properties_) > max_properties) value.refuse(too_many_properties);
    }

    Properties properties() const { return properties_from(properties_); }

private:
    const LdtkFile& file_;
    const LdtkLayer* layer_;
    PropertyMap properties_;
};

PixelRect rect_of_entity_tile(JsonValue tile) {
    std::vector<int> numbers;
    // Before LDtk 1.0 they were a list.
    for (const JsonValue number : tile["srcRect"].items())
        numbers.push_back(number.integer({}, 0, 1'000'000));
    if (numbers.size() == 4)
        return {numbers[0], numbers[1], std::max(numbers[2], 1), std::max(numbers[3], 1)};
    return {tile["x"].integer({}, 0, 1'000'000), tile["y"].integer({}, 0, 1'000'000),
            tile["w"].integer({}, 1, 1'000'000), tile["h"].integer({}, 1, 1'000'000)};
}

/// Gives the entity its tile, sized as its definition says and aligned by its pivot.
void add_entity_tile(LdtkBuild& build, const LdtkLayer& layer, LevelObject& object, JsonValue tile,
                     const LdtkEntityDefinition& shape) {
    PixelRect rect = rect_of_entity_tile(tile);
    const MapPoint whole(rect.width, rect.height);
    const MapPoint fit = shape.size / whole;
    const std::string_view mode = shape.tile_mode;
    MapPoint scale = fit;
    if (mode == "FitInside") scale = MapPoint(std::min(fit.x, fit.y));
    if (mode == "Cover") scale = MapPoint(std::max(fit.x, fit.y));
    if (mode.starts_with("FullSize") || mode == "Crop") scale = {1, 1};
    MapPoint drawn = whole * scale;
    if (mode != "FullSizeUncropped" && (drawn.x > shape.size.x || drawn.y > shape.size.y)) {
        drawn = glm::min(drawn, shape.size);
        const glm::ivec2 kept(glm::clamp(glm::round(drawn / scale), MapPoint(1, 1), whole));
        const glm::ivec2 dropped((whole - MapPoint(kept)) * glm::clamp(shape.pivot, 0.0, 1.0));
        rect = {rect.x + dropped.x, rect.y + dropped.y, kept.x, kept.y};
    }
    if ((mode == "Repeat" || mode == "NineSlice") && whole != shape.size) {
        build.file.spot(layer.value)
            .warn("the tile of the entity " + in_quotes(object.type) + " is stretched, and not drawn as " +
                  in_quotes(mode));
    }
    object.tile.kind = build.kind_of(tile["tilesetUid"].integer(), rect, tile) & 0x1FFFFFFFU;
    object.opacity = static_cast<float>(shape.tile_opacity);
    const MapPoint centre = (shape.pivot - 0.5) * (shape.size - drawn);
    object.tile_bounds =
        Rect::around(layer.transform.size({centre.x, -centre.y}), layer.transform.size(0.5 * drawn));
}

}  // namespace

Properties read_ldtk_fields(JsonValue owner, const LdtkFile& file, const LdtkLayer* layer) {
    LdtkFieldReader reader(file, layer);
    for (const JsonValue tag : owner["__tags"].items()) reader.set(std::string(tag.text()), "true", tag);
    for (const JsonValue field : owner["fieldInstances"].items())
        reader.add(std::string(field["__identifier"].text()), field["__value"], 0);
    return reader.properties();
}

void add_ldtk_entities(LdtkBuild& build, const LdtkLayer& layer) {
    std::vector<LevelObject>& objects = build.level.objects;
    for (const JsonValue entity : layer.value["entityInstances"].items()) {
        if (objects.size() == max_level_objects)
            entity.refuse("the level has more than the limit of 200000 objects");
        const auto found = build.definitions.entities.find(entity["defUid"].integer(-1));
        LdtkEntityDefinition shape =
            found != build.definitions.entities.end() ? found->second : LdtkEntityDefinition{};
        shape.size = {entity["width"].real(shape.size.x, 0), entity["height"].real(shape.size.y, 0)};
        if (entity["__pivot"]) shape.pivot = ldtk_pair(entity["__pivot"]);

        const std::string type(entity["__identifier"].text());
        LevelObject object{
            .name = type,
            .type = type,
            .position = layer.transform.point(ldtk_pair(entity["px"]) + (0.5 - shape.pivot) * shape.size),
            .size = layer.transform.size(shape.size),
            .properties = read_ldtk_fields(entity, build.file, &layer),
            .id = static_cast<int>(objects.size()) + 1,
            .layer = build.level.layers.size(),
            .iid = std::string(entity["iid"].text(""))};
        build.file.spot(entity).count_memory(sizeof object + 2 * type.size() + object.iid.size());
        if (entity["__tile"] && shape.size.x > 0 && shape.size.y > 0)
            add_entity_tile(build, layer, object, entity["__tile"], shape);
        objects.push_back(std::move(object));
    }
}

}  // namespace shmup::detail
