#include <al.h>
#include <enet/enet.h>
#include <linebreak.h>
#include <sndfile.h>
#include <sodium.h>
#include <stdio.h>

int main(void) {
    printf("%s %s %s %s %s\n", openal(), sndfile(), unibreak(), enet(), sodium());
    return 0;
}
