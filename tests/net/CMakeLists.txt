if(NOT TARGET libshmup::net)
    return()
endif()

shmup_add_tests(SOURCES address_test.cpp datagram_filter_test.cpp endpoint_test.cpp handshake_test.cpp
                        processes_test.cpp transport_test.cpp
                LIBRARIES libshmup::net)
target_include_directories(test-net PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)

add_executable(shmup_net_peer peer_main.cpp)
shmup_set_warnings(shmup_net_peer)
set_target_properties(shmup_net_peer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(shmup_net_peer PRIVATE libshmup::net)
add_dependencies(test-net shmup_net_peer)
target_compile_definitions(test-net PRIVATE PEER_PROGRAM="$<TARGET_FILE:shmup_net_peer>")

if(TARGET libshmup::app)
    add_executable(shmup_online_game ${PROJECT_SOURCE_DIR}/demos/examples/online_game.cpp)
    shmup_set_warnings(shmup_online_game)
    set_target_properties(shmup_online_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(shmup_online_game PRIVATE libshmup::shmup libshmup::net)
    add_dependencies(test-net shmup_online_game)
    target_sources(test-net PRIVATE example_test.cpp)
    target_compile_definitions(test-net PRIVATE ONLINE_GAME="$<TARGET_FILE:shmup_online_game>")
endif()
