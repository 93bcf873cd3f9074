shmup_add_demo(shooter RULES content.cpp rules.cpp boss.cpp bot.cpp WEB_TITLE "Nova Lance")
