if(NOT TARGET libshmup::net)
    return()
endif()

shmup_add_tests(SOURCES address_test.cpp datagram_filter_test.cpp endpoint_test.cpp handshake_test.cpp
                        transport_test.cpp
                LIBRARIES libshmup::net)
target_include_directories(test-net PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
