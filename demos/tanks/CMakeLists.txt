shmup_add_demo(tanks RULES arena.cpp bot.cpp data.cpp game.cpp LIBRARIES shmup_demo_network WEB_TITLE Ricochet)
