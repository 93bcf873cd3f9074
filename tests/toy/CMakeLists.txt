if(SHMUP_BUILD_DEMOS)
    set(SHMUP_INSTALL OFF)
    shmup_add_demo(toy)
endif()
