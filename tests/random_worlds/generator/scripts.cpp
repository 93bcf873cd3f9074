// Writes random move strings and patterns. A pattern is a loop of statements from the lists below, in which
// each placeholder is filled at random:
//
//     @n a small count    @t ticks    @d a distance    @a an angle    @s a shot    @y an actor type
//     @b the statements of a bullet    @m a move string
#include <shmup/script.hpp>

#include "things.hpp"

namespace shmup::test {
namespace {

const std::vector<std::string> bullet_statements = {"turn by @a over @t",     "turn to aim",
                                                    "speed @n over @t",       "speed 0",
                                                    "drift @n, -@n",          "wait @t",
                                                    "move by @d, @d over @t", "move \"@m\"",
                                                    "wait @t; vanish",        "wait @t; fire @s toward @a",
                                                    "wait @t; ring 2; vanish"};

const std::vector<std::string> actor_statements = {
    "fire",
    "trigger",
    "fire @s",
    "ring @n @s radius 30",
    "fan 2 @s spread 40 speed @n",
    "fire @s toward @a with { @b; @b }",
    "fire @s with { @b }",
    "ring 3 @s set orbit = 8, orbit_radial_speed = @n, orbit_attached = true with { wait @t; @b }",
    "fire @s set edges = \"bounces\", edge_times = @n, tint = hue(@a), spawn_delay = @n with { @b }",
    "move by @d, @d over @t",
    "move by @d, @d; fire @s",
    "move to @d, @d over 20 ease in_out",
    "move through (@d, @d), (@d, @d) over 30",
    "rotate by @a over @t",
    "task rotate by @a over 20",
    "speed @n; turn to aim",
    "move \"@m\"",
    "if chance(0.3) { vanish }",
    "if chance(0.2) { spawn @y with \"@m\" }"};

// Only the stage uses `at`, with which a script may put a shot beyond a wall on purpose.
const std::vector<std::string> stage_statements = {
    "fire @s at @d, @d", "ring @n @s at @d, @d radius 20 with { @b; @b }",
    "fire @s at @d, @d toward @a with { @b }", "if chance(0.3) { spawn @y at @d, @d toward @a }",
    "if chance(0.2) { spawn @y at @d, @d with { wait @t; vanish } }"};

std::string move_string(Dice& dice) {
    std::string text;
    for (int commands = dice.integer(1, 4); commands > 0; --commands) {
        text += "ABCDEFGHRLIS"[dice.integer(0, 11)];
        text += std::to_string(dice.integer(1, 15));
    }
    return text;
}

std::string filled(Dice& dice, const std::string& form) {
    std::string text;
    for (std::size_t index = 0; index < form.size(); ++index) {
        switch (form[index] == '@' ? form[++index] : 0) {
            case 'n': text += std::to_string(dice.integer(1, 4)); break;
            case 't': text += std::to_string(dice.integer(3, 15)); break;
            case 'd': text += std::to_string(dice.integer(-100, 100)); break;
            case 'a': text += std::to_string(15 * dice.integer(-11, 11)); break;
            case 's': text += "shot" + std::to_string(dice.integer(0, catalogue_size - 1)); break;
            case 'y': text += "actor" + std::to_string(dice.integer(0, catalogue_size - 1)); break;
            case 'b': text += filled(dice, dice.pick(bullet_statements)); break;
            case 'm': text += move_string(dice); break;
            default: text += form[index];
        }
    }
    return text;
}

Script loop_of(Dice& dice, const std::vector<std::string>& statements) {
    std::string form = "loop {\n";
    for (int left = dice.integer(1, 4); left > 0; --left) form += dice.pick(statements) + "\nwait @t\n";
    return compile_pattern(filled(dice, form + "}")).value();
}

}  // namespace

Script random_moves(Dice& dice) {
    return compile_moves(move_string(dice)).value();
}

Script random_actor_pattern(Dice& dice) {
    return loop_of(dice, actor_statements);
}

Script random_stage_pattern(Dice& dice) {
    return loop_of(dice, stage_statements);
}

}  // namespace shmup::test
