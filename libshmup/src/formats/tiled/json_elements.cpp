#include <map>

#include "formats/level/readers.hpp"
#include "formats/text_values.hpp"
#include "formats/tiled/element.hpp"

// Translates Tiled's JSON to the elements of its XML. The two mostly use the same names, so each member that
// is a text, a number or a flag simply becomes an attribute. The functions below add what is arranged
// differently. They also take the layout from before Tiled 1.2, in which properties and tiles were objects
// keyed by name and id. Each element remembers its value's place, for errors.

namespace shmup::detail {
namespace {

bool is_plain_value(JsonValue value) {
    return value.type() != JsonType::list && value.type() != JsonType::object;
}

/// Other lists and objects are passed over, since exporters and later versions add their own.
bool is_always_plain(std::string_view key) {
    for (const std::string_view plain :
         {"x", "y", "width", "height", "offsetx", "offsety", "rotation", "gid", "name", "type", "class",
          "visible", "opacity", "source", "template"}) {
        if (key == plain) return true;
    }
    return false;
}

void set_attribute(pugi::xml_node node, std::string_view name, std::string_view value) {
    // Readers find the first of two attributes, and the last of two members is the one that counts.
    node.prepend_attribute(std::string(name).c_str()).set_value(std::string(value).c_str());
}

class TiledJsonTranslator {
public:
    explicit TiledJsonTranslator(TiledFile& file) : file_(file) {}

    void translate(JsonValue root) {
        const std::string_view kind = tiled_json_kind(root);
        if (kind == "tileset") return add_tileset(file_.document, root);
        const pugi::xml_node node = add_whole(file_.document, kind == "map" ? "map" : "template", root);
        if (root["tileset"]) add_tileset(node, root["tileset"]);
        if (root["object"]) add_object(node, root["object"]);
        for (const JsonValue tileset : root["tilesets"].items()) add_tileset(node, tileset);
        for (const JsonValue layer : root["layers"].items()) add_layer(node, layer);
    }

private:
    pugi::xml_node add_empty(pugi::xml_node parent, const char* tag, JsonValue value) {
        file_.spot(value.offset()).count_memory(128);
        const pugi::xml_node node = parent.append_child(tag);
        file_.json_offsets[node.internal_object()] = value.offset();
        return node;
    }

    /// Only for an object or a tile is `type` a class. Elsewhere it says what the value is.
    void copy_members(pugi::xml_node node, JsonValue value) {
        const std::string_view tag = node.name();
        const bool has_type = tag == "object" || tag == "tile";
        file_.spot(value.offset()).count_memory(48 * value.required().members().size());
        for (const JsonValue member : value.members()) {
            if (!member || member.key() == "data" || (!has_type && member.key() == "type")) continue;
            if (is_plain_value(member)) {
                set_attribute(node, member.key(), member.spelling());
            } else if (is_always_plain(member.key())) {
                member.refuse_needing("a number, a text or a flag");
            }
        }
        add_properties(node, value["properties"], value["propertytypes"]);
    }

    pugi::xml_node add_whole(pugi::xml_node parent, const char* tag, JsonValue value) {
        const pugi::xml_node node = add_empty(parent, tag, value);
        copy_members(node, value);
        return node;
    }

    void add_properties(pugi::xml_node parent, JsonValue properties, JsonValue types) {
        if (!properties) return;
        const bool keyed = properties.type() == JsonType::object;
        const JsonRange all = keyed ? properties.members() : properties.items();
        if (all.empty()) return;
        file_.spot(properties.offset()).count_memory(all.size() * types.members().size());
        const pugi::xml_node node = add_empty(parent, "properties", properties);
        for (const JsonValue property : all) {
            const pugi::xml_node added = add_empty(node, "property", property);
            set_attribute(added, "name", keyed ? property.key() : property["name"].spelling());
            set_value(added, keyed ? property : property["value"],
                      (keyed ? types[property.key()] : property["type"]).spelling());
        }
    }

    void set_value(pugi::xml_node node, JsonValue value, std::string_view type) {
        if (value.type() == JsonType::object) return add_properties(node, value, {});
        const bool is_list = value.type() == JsonType::list;
        set_attribute(node, "type", is_list ? "list" : type);
        if (!is_list) return set_attribute(node, "value", value.spelling());
        for (const JsonValue item : value.items()) {
            const bool typed = item.has("type") && item.has("value");
            set_value(add_empty(node, "item", item), typed ? item["value"] : item,
                      typed ? item["type"].spelling() : "");
        }
    }

    void add_image(pugi::xml_node parent, JsonValue owner) {
        if (owner["image"].text("").empty()) return;
        const pugi::xml_node node = add_empty(parent, "image", owner["image"]);
        for (const auto& [attribute, key] : {std::pair{"source", "image"},
                                             {"width", "imagewidth"},
                                             {"height", "imageheight"},
                                             {"trans", "transparentcolor"}}) {
            if (owner[key]) set_attribute(node, attribute, owner[key].spelling());
        }
    }

    void add_tileset(pugi::xml_node parent, JsonValue tileset) {
        const pugi::xml_node node = add_whole(parent, "tileset", tileset);
        add_image(node, tileset);
        if (tileset["tileoffset"]) add_whole(node, "tileoffset", tileset["tileoffset"]);

        std::map<std::string_view, pugi::xml_node> by_id;
        const JsonValue tiles = tileset["tiles"];
        const bool keyed = tiles.type() == JsonType::object;
        for (const JsonValue tile : keyed ? tiles.members() : tiles.items()) {
            const pugi::xml_node added = add_whole(node, "tile", tile);
            if (keyed) set_attribute(added, "id", tile.key());
            by_id[keyed ? tile.key() : tile["id"].spelling()] = added;
            add_image(added, tile);
            if (tile["objectgroup"]) add_layer(added, tile["objectgroup"], "objectgroup");
            if (!tile["animation"]) continue;
            const pugi::xml_node animation = add_empty(added, "animation", tile["animation"]);
            for (const JsonValue frame : tile["animation"].items()) add_whole(animation, "frame", frame);
        }

        std::map<std::string_view, JsonValue> types;
        for (const JsonValue of_tile : tileset["tilepropertytypes"].members()) types[of_tile.key()] = of_tile;
        for (const JsonValue properties : tileset["tileproperties"].members()) {
            pugi::xml_node& tile = by_id[properties.key()];
            if (!tile) {
                tile = add_empty(node, "tile", properties);
                set_attribute(tile, "id", properties.key());
            }
            add_properties(tile, properties, types[properties.key()]);
        }
    }

    void add_layer(pugi::xml_node parent, JsonValue layer, std::optional<std::string_view> usual_type = {}) {
        const std::string type(layer["type"].text(usual_type));
        if (type != "tilelayer" && type != "objectgroup" && type != "imagelayer" && type != "group") {
            return file_.spot(layer.offset())
                .warn("the layer " + in_quotes(layer["name"].spelling()) + " is left out: its type " +
                      in_quotes(type) + " is unknown");
        }
        const pugi::xml_node node = add_whole(parent, type == "tilelayer" ? "layer" : type.c_str(), layer);
        if (type == "tilelayer") add_data(node, layer);
        add_image(node, layer);
        for (const JsonValue object : layer["objects"].items()) add_object(node, object);
        for (const JsonValue inner : layer["layers"].items()) add_layer(node, inner);
    }

    void add_data(pugi::xml_node parent, JsonValue layer) {
        const JsonValue cells = layer["data"];
        if (!cells && !layer["chunks"]) return;
        const pugi::xml_node data = add_empty(parent, "data", cells ? cells : layer["chunks"]);
        const std::string_view encoding = layer["encoding"].text("");
        set_attribute(data, "encoding", encoding.empty() ? "csv" : encoding);
        set_attribute(data, "compression", layer["compression"].text(""));
        if (cells) {
            if (layer["startx"]) set_attribute(parent, "x", layer["startx"].spelling());
            if (layer["starty"]) set_attribute(parent, "y", layer["starty"].spelling());
            return set_cells(data, cells, encoding == "base64");
        }
        for (const JsonValue chunk : layer["chunks"].items())
            set_cells(add_whole(data, "chunk", chunk), chunk["data"].required(), encoding == "base64");
    }

    static void set_cells(pugi::xml_node node, JsonValue cells, bool in_base64) {
        std::string text(in_base64 ? cells.text() : "");
        for (const JsonValue cell : in_base64 ? JsonRange() : cells.items())
            text.append(std::to_string(cell.integer64({}, 0, 0xFFFFFFFF))).append(",");
        node.text().set(text.c_str());
    }

    void add_object(pugi::xml_node parent, JsonValue object) {
        const pugi::xml_node node = add_whole(parent, "object", object);
        for (const char* shape : {"ellipse", "capsule", "point"}) {
            if (flag_from(object[shape].spelling()) == true) add_empty(node, shape, object[shape]);
        }
        for (const char* shape : {"polygon", "polyline"}) {
            if (!object[shape]) continue;
            std::string points;
            for (const JsonValue point : object[shape].items()) {
                for (const char* axis : {"x", "y"}) {
                    point[axis].real();
                    points.append(point[axis].spelling()).append(*axis == 'x' ? "," : " ");
                }
            }
            set_attribute(add_empty(node, shape, object[shape]), "points", points);
        }
        if (const JsonValue text = object["text"]; text.type() == JsonType::object)
            add_empty(node, "text", text).text().set(std::string(text["text"].spelling()).c_str());
    }

    TiledFile& file_;
};

}  // namespace

std::string_view tiled_json_kind(JsonValue root) {
    const std::string_view type = root.has("type") ? root["type"].spelling() : "";
    if (type == "map" || type == "tileset" || type == "template") return type;
    // Before Tiled 1.0 a file did not say what it was.
    if (!root.has("tilewidth")) return {};
    return root.has("layers") ? "map" : "tileset";
}

void translate_tiled_json(JsonValue root, TiledFile& file) {
    TiledJsonTranslator(file).translate(root);
}

}  // namespace shmup::detail
