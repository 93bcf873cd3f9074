shmup_add_demo(sidescroller RULES content.cpp game.cpp bot.cpp)
