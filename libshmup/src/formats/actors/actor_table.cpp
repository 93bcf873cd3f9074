#include <algorithm>

#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/pattern_file.hpp>

#include "formats/actors/shot_table.hpp"
#include "formats/actors/tuning_table.hpp"
#include "formats/atlas/clip_table.hpp"
#include "formats/text_values.hpp"

// Reads an actor table (docs/formats/actors.md). Each `read_` function overwrites only the fields whose keys
// are present, so a type starts as a copy of the one that it is `like`. shot_table.cpp reads shots and
// weapons.

namespace shmup {
namespace detail {
namespace {

constexpr int actor_table_version = 1;
constexpr std::size_t max_table_types = 4096;
constexpr std::size_t max_actors_in_type = 1024;
constexpr std::size_t max_actors_in_table = 65536;
constexpr std::size_t max_weapons_in_type = 32;
constexpr std::size_t max_pattern_files = 1024;
constexpr int max_part_depth = 64;  // A world refuses to spawn anything deeper.

std::size_t actors_in(const ActorType& type) {
    std::size_t count = 1;
    for (const ActorType& part : type.parts) count += actors_in(part);
    return count;
}

int depth_of_parts(const ActorType& type) {
    int depth = 0;
    for (const ActorType& part : type.parts) depth = std::max(depth, 1 + depth_of_parts(part));
    return depth;
}

ScriptArguments read_script_arguments(const TomlTable& table) {
    const std::vector<float> numbers = table.reals("arguments");
    if (numbers.size() > ScriptArguments::capacity)
        table.refuse("arguments",
                     "a script takes at most " + text_from(ScriptArguments::capacity) + " arguments");
    ScriptArguments arguments;
    // Going through its text makes 0.1 the same number as in a pattern, and not the float nearest to it.
    for (const float number : numbers) arguments.push_back(real_from(text_from(number)).value_or(number));
    return arguments;
}

/// Reads `[a, b]`, or one number that stands for both.
Vektor2D read_pair(const TomlTable& table, std::string_view key, Vektor2D fallback) {
    return table.type_of(key) == TomlTable::Type::number ? Vektor2D(table.real(key))
                                                         : table.vektor(key, fallback);
}

void read_mind(const TomlTable& table, MindSpec& mind) {
    read_choice(table, "behaviour", mind.behaviour, {"turret", "direct", "last_seen", "hunter"});
    read_into(table, "speed", mind.speed, 0);
    if (table.has("range")) mind.sight.range = table.real("range", 0, 0);
    mind.sight.cone = table.real("cone", mind.sight.cone, 0, 360);
    if (table.has("lead_speed")) mind.lead_speed = table.real("lead_speed", 0, 0);
    read_into(table, "lag", mind.lag, 0, Trail::capacity - 1);
    read_into(table, "relentless", mind.relentless);
    read_into(table, "standoff", mind.standoff, 0);
    read_into(table, "search_ticks", mind.search_ticks);
}

void read_body(const TomlTable& table, ActorSpec& actor) {
    if (table.has("shape")) actor.shape = read_shape(table, "shape");
    if (table.has("hurt_shape")) actor.hurt_shape = read_shape(table, "hurt_shape");
    if (table.has("graze_shape")) actor.graze_shape = read_shape(table, "graze_shape");
    read_into(table, "velocity", actor.velocity);
    read_into(table, "angle", actor.angle);
    read_into(table, "spin", actor.spin);
    read_into(table, "side_view", actor.side_view);
    read_choice(table, "movement", actor.movement, {"free", "sliding", "platforming"});
    read_choice(table, "edge", actor.edge, {"leaves", "lives_on", "confined"});
    read_into(table, "scrolls", actor.scrolls);
    read_into(table, "weight", actor.weight);
    if (!(actor.weight > 0)) table.refuse("weight", "'weight' must be above 0");
    read_into(table, "knockback", actor.knockback);
    actor.knockback_decay = table.real("knockback_decay", actor.knockback_decay, 0, 1);
    read_tuning(table.table("tuning"), actor.tuning);
}

void read_health_and_score(const TomlTable& table, ActorSpec& actor) {
    read_into(table, "power", actor.power);
    if (actor.power <= 0) table.refuse("power", "'power' must be above 0, or the actor is born dead");
    read_into(table, "contact_damage", actor.contact_damage);
    read_into(table, "contact_interval", actor.contact_interval);
    read_into(table, "score", actor.score, std::numeric_limits<int>::min());
    read_into(table, "invulnerable_ticks", actor.invulnerable_ticks);
    read_into(table, "recovery_ticks", actor.recovery_ticks);
    read_into(table, "vanishes", actor.vanishes);
    read_into(table, "hittable", actor.hittable);
    read_into(table, "lifetime", actor.lifetime, 1);
    read_into(table, "tag", actor.tag);
}

void read_appearance(const TomlTable& table, ActorSpec& actor) {
    read_into(table, "look", actor.look);
    const TomlTable animation = table.table("animation");
    read_into(animation, "frames", actor.animation.frames, 1, 65536);
    read_into(animation, "ticks_per_frame", actor.animation.ticks_per_frame, 1);
    read_into(animation, "first", actor.animation.first, 0, 65536);
    if (table.has("clips"))
        actor.clips = read_clip_table(table.table("clips"), 65536, actor.animation.ticks_per_frame);
    read_into(table, "clip", actor.clip);
    // With no clips here, the game may give it those of a sprite sheet.
    if (actor.clip && !actor.clips.all().empty() && !actor.clips.find(actor.clip))
        table.refuse(table.has("clip") ? "clip" : "clips", "'clip' names none of the actor's 'clips'");
}

void read_mount(const TomlTable& table, ActorSpec& part) {
    part.mount.angle = part.angle;
    read_into(table, "offset", part.mount.offset);
    read_into(table, "orbit", part.mount.orbit);
    read_into(table, "turns_with_parent", part.mount.turns_with_parent);
    read_choice(table, "bearer", part.mount.bearer, {"part", "parent", "both"});
}

class ActorTableReader {
public:
    ActorTableReader(const ActorTableOptions& options, FilePath file)
        : options_(options), file_(std::move(file)) {}

    Result<Catalogue> read(const TomlTable& root) {
        if (root.integer("version", actor_table_version, 1) > actor_table_version) {
            root.refuse("version", "this table is of a later version than this library reads, which is 1");
        }
        const TomlTable shots = root.table("shots");
        const TomlTable actors = root.table("actors");
        const std::vector<std::string> shot_names = names_in(root, "shots");
        const std::vector<std::string> actor_names = names_in(root, "actors");
        for (const std::string& name : shot_names) {
            catalogue_.shots[name] = read_shot(shots.table(name), catalogue_.shots, name);
        }
        vocabulary_ = vocabulary_of(catalogue_, options_.vocabulary);
        vocabulary_.actors->insert(vocabulary_.actors->end(), actor_names.begin(), actor_names.end());
        for (const std::string& name : actor_names)
            catalogue_.actors[name] = read_type(actors.table(name), name);

        if (pattern_error_) return failure(*pattern_error_);
        return root.finish().map([&] { return std::move(catalogue_); });
    }

private:
    static std::vector<std::string> names_in(const TomlTable& root, std::string_view key) {
        std::vector<std::string> names = root.table(key).keys();
        if (names.size() <= max_table_types) return names;
        root.refuse(key, "there are more than " + text_from(max_table_types) + " " + std::string(key));
        return {};
    }

    /// Counts actors against the table's limit. Copies count too, since `like` can double a type with each
    /// line.
    bool has_room_for(std::size_t actors, const TomlTable& table, std::string_view key) {
        actors_made_ += actors;
        if (actors_made_ <= max_actors_in_table) return true;
        table.refuse(key, "the table has more than " + text_from(max_actors_in_table) +
                              " actors, counting parts and copies");
        return false;
    }

    ActorType base_type_of(const TomlTable& table) {
        if (!table.has("like")) return {};
        const std::string name = table.text("like");
        const auto found = catalogue_.actors.find(name);
        if (found == catalogue_.actors.end()) {
            table.refuse("like", "there is no earlier actor named " + in_quotes(name));
            return {};
        }
        return has_room_for(actors_in(found->second) - 1, table, "like") ? found->second : ActorType();
    }

    ActorType read_type(const TomlTable& table, Name name) {
        if (!has_room_for(1, table, "parts")) return {};
        ActorType type = base_type_of(table);
        ActorSpec& actor = type.actor;
        if (name) actor.type = name;
        if (!table.has("like")) actor.look = name;
        if (table.has("faction")) actor.faction = read_faction(table);
        read_factions(table, "pushed_by", actor.pushed_by);
        read_factions(table, "blocked_by", actor.blocked_by);
        read_factions(table, "senses", actor.senses);
        read_body(table, actor);
        read_health_and_score(table, actor);
        read_appearance(table, actor);
        read_behaviour(table, actor);
        read_weapons(table, type);
        if (table.has("parts")) read_parts(table, type);
        return type;
    }

    void read_parts(const TomlTable& table, ActorType& type) {
        type.parts.clear();
        std::size_t actors = 1;
        for (const TomlTable& part : table.tables("parts")) {
            if (actors > max_actors_in_type) break;
            type.parts.push_back(read_type(part, part.text("type")));
            read_mount(part, type.parts.back().actor);
            actors += actors_in(type.parts.back());
        }
        if (actors <= max_actors_in_type && depth_of_parts(type) <= max_part_depth) return;
        table.refuse("parts", "a type has at most " + text_from(max_actors_in_type) +
                                  " actors, counting its parts, which nest at most " +
                                  text_from(max_part_depth) + " deep");
        type.parts.clear();
    }

    Faction faction_named(const TomlTable& table, std::string_view key, const std::string& name) const {
        for (int number = 0; number < max_factions; ++number) {
            if (name == text_from(number)) return Faction(number);
        }
        const auto& names = options_.factions;
        const auto index = std::find(names.begin(), names.end(), name) - names.begin();
        if (index < std::min<std::ptrdiff_t>(std::ssize(names), max_factions))
            return Faction(static_cast<int>(index));
        std::string known;
        for (const std::string& word : names) known += in_quotes(word) + ", ";
        table.refuse(key, "unknown faction " + in_quotes(name) + ": write " + known +
                              (known.empty() ? "" : "or ") + "a number from 0 to 31");
        return {};
    }

    Faction read_faction(const TomlTable& table) const {
        if (table.type_of("faction") == TomlTable::Type::text)
            return faction_named(table, "faction", table.text("faction"));
        return Faction(table.integer("faction", 0, 0, max_factions - 1));
    }

    void read_factions(const TomlTable& table, std::string_view key, FactionSet& factions) const {
        if (!table.has(key)) return;
        factions = {};
        for (const std::string& name : table.texts(key))
            factions = factions.with(faction_named(table, key, name));
    }

    void read_behaviour(const TomlTable& table, ActorSpec& actor) {
        Stride& stride = actor.stride;
        stride.step = read_pair(table, "step", stride.step);
        const Vektor2D turns = read_pair(table, "turn", {stride.left_turn, stride.right_turn});
        stride.left_turn = turns.x;
        stride.right_turn = turns.y;

        if (table.has("moves") && table.has("pattern"))
            table.refuse("pattern", "give 'moves' or 'pattern', not both");
        if (table.has("pattern")) actor.script = read_pattern(table);
        if (table.has("moves")) {
            const Result<Script> moves = compile_moves(table.text("moves"));
            if (!moves) table.refuse_text("moves", moves.error());
            actor.script = moves.value_or(Script());
        }
        if (table.has("moves") || table.has("pattern") || table.has("arguments"))
            actor.arguments = read_script_arguments(table);
        if (table.has("mind")) {
            actor.mind = actor.mind.value_or(MindSpec());
            read_mind(table.table("mind"), *actor.mind);
        }
        read_factions(table, "prey", actor.prey);
        read_into(table, "aimed", actor.aimed);
    }

    Script read_pattern(const TomlTable& table) {
        const std::string text = table.text("pattern");
        const std::size_t colon = text.find(':', std::min(text.rfind('.'), text.size()));
        const std::string file = text.substr(0, colon);
        if (!patterns_.contains(file)) {
            if (patterns_.size() == max_pattern_files) {
                table.refuse("pattern",
                             "the table names more than " + text_from(max_pattern_files) + " pattern files");
                return {};
            }
            patterns_.emplace(file, load_pattern(file_.beside(file), vocabulary_));
        }
        const Result<Script>& whole = patterns_.at(file);
        if (!whole) {
            // An error with a line is reported in the pattern file. Any other is reported where the table
            // names the file.
            if (whole.error().line == 0) table.refuse("pattern", to_string(whole.error()));
            if (whole.error().line > 0 && !pattern_error_) pattern_error_ = whole.error();
            return {};
        }
        if (colon == std::string::npos) return *whole;
        const std::string name = text.substr(colon + 1);
        Script named = whole->find(name);
        if (!named) table.refuse("pattern", in_quotes(file) + " has no pattern named " + in_quotes(name));
        return named;
    }

    void read_weapons(const TomlTable& table, ActorType& type) const {
        if (table.type_of("weapon") != TomlTable::Type::list) {
            type.actor.weapon = read_weapon(table.table("weapon"), catalogue_.shots, type.actor.weapon);
            return;
        }
        const std::vector<TomlTable> weapons = table.tables("weapon");
        if (weapons.empty() || weapons.size() > max_weapons_in_type) {
            return table.refuse("weapon", "a list of weapons has 1 to " + text_from(max_weapons_in_type));
        }
        type.actor.weapon = read_weapon(weapons.front(), catalogue_.shots);
        type.more_weapons.clear();
        for (std::size_t slot = 1; slot < weapons.size(); ++slot) {
            type.more_weapons.push_back(read_weapon(weapons[slot], catalogue_.shots));
        }
    }

    const ActorTableOptions& options_;
    FilePath file_;
    Catalogue catalogue_;
    Vocabulary vocabulary_;
    std::map<std::string, Result<Script>> patterns_;
    std::optional<Error> pattern_error_;
    std::size_t actors_made_ = 0;
};

}  // namespace
}  // namespace detail

Result<Catalogue> load_actor_table(const FilePath& path, const ActorTableOptions& options) {
    return load_toml(path).and_then(
        [&](const TomlTable& root) { return detail::ActorTableReader(options, path).read(root); });
}

Result<Catalogue> parse_actor_table(std::string_view text, const ActorTableOptions& options,
                                    const FilePath& file) {
    return parse_toml(text, file).and_then([&](const TomlTable& root) {
        return detail::ActorTableReader(options, file).read(root);
    });
}

Vocabulary vocabulary_of(const Catalogue& catalogue, Vocabulary vocabulary) {
    if (!vocabulary.shots) vocabulary.shots.emplace();
    if (!vocabulary.actors) vocabulary.actors.emplace();
    for (const auto& entry : catalogue.shots) vocabulary.shots->push_back(entry.first);
    for (const auto& entry : catalogue.actors) vocabulary.actors->push_back(entry.first);
    return vocabulary;
}

}  // namespace shmup
