"""Changing the time of day for one real Redis, while it runs. It needs Linux and a C compiler."""

import struct
import subprocess

_SOURCE = """
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>

int gettimeofday(struct timeval *result, void *zone) {
    static volatile long *shift;
    struct timespec now;
    if (!shift) shift = mmap(0, 8, PROT_READ, MAP_SHARED, open(getenv("SHIFT_FILE"), O_RDONLY), 0);
    clock_gettime(CLOCK_REALTIME, &now);
    result->tv_sec = now.tv_sec + *shift;
    result->tv_usec = now.tv_nsec / 1000;
    return 0;
}
"""


class ShiftedClock:
    def __init__(self, folder):
        self._library, self._file = folder / "clock.so", folder / "shift"
        command = ["cc", "-shared", "-fPIC", "-x", "c", "-o", self._library, "-"]
        subprocess.run(command, input=_SOURCE, text=True, check=True)
        self._file.write_bytes(bytes(8))

    def given_to(self, process):
        process.env |= {"LD_PRELOAD": str(self._library), "SHIFT_FILE": str(self._file)}
        return process

    def shift(self, seconds):
        with self._file.open("r+b") as file:
            file.write(struct.pack("q", seconds))
