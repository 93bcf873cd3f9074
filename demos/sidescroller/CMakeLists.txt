shmup_add_demo(sidescroller RULES bot.cpp content.cpp game.cpp inference.cpp routes.cpp WEB_TITLE Triwheel)
