shmup_add_demo(sidescroller RULES bot.cpp content.cpp game.cpp guesses.cpp routes.cpp)
