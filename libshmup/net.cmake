find_package(ENet REQUIRED)
find_package(Sodium REQUIRED)

shmup_add_library(net net)
# ENet's header brings in windows.h.
shmup_compile_separately(src/net/udp/datagram_filter.cpp src/net/udp/enet_socket.cpp)
target_link_libraries(shmup_net PUBLIC shmup_core PRIVATE ENet::enet Sodium::sodium)
