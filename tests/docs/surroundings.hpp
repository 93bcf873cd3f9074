#pragma once

// Declares the variables and functions that the manual's code blocks use without defining them.

#include <cstdio>

#include <shmup/net.hpp>
#include <shmup/shmup.hpp>

using namespace shmup;

struct Game {
    World world;
    void step(Input input);
    void step(std::span<const Input> inputs);
    bool won() const;
    void fields(StateFields& field);
};

struct Enemy {
    Vektor2D position;
    float angle, radius;
    MindSpec mind;
    Memory memory;
};

struct Loot {
    int gold;
};

struct Received {
    int player;
    std::int64_t tick;
    Input input;
};

class Playing : public Scene<> {};

constexpr Faction heroes{0}, invaders{1}, horde{2};

extern App app;
extern Audio audio;
extern Canvas canvas;
extern Particles particles;
extern Game game, other_game;
extern World world;
extern World checkpoint;
extern ActorId ship, hero, pet;
extern Vektor2D bomb, place, muzzle, aim;
extern Level next;
extern bool swimming;
extern int gold, hit_stop;
extern Level level;
extern Terrain terrain;
extern Trail trail;
extern Pathfinder paths;
extern Enemy player;
extern std::vector<Enemy> enemies;
extern bool overlay, playing;
extern int ticks;
extern std::uint64_t seed;

extern Replay replay;
extern ReplayHeader present_header;
extern Rollback<Game> session;
extern OnlineTransport& transport;
extern OnlineSession<Game> online;
extern std::vector<Input> inputs;
extern std::string arena_file;
extern int me, other, input_delay;

void fire(Enemy& enemy);
std::vector<Received> receive();
std::vector<Input> unacknowledged_inputs();
void send(std::int64_t acknowledged, std::vector<Input> own);
