#include <png.h>
#include <stdio.h>
#include <zlib.h>

#include "crctab.h"
#include "reading.pb-c.h"
#include "registers.h"
#include "units.h"

unsigned frame_sum(unsigned, const char *);

int main(void) {
  Reading reading = READING__INIT;
  printf("layout %u, energy at %d, %zu bytes\n", REG_LAYOUT, REG_ENERGY, reading__get_packed_size(&reading));
  printf("zlib %s, png %u, unit %u\n", zlibVersion(), png_access_version_number(), frame_sum(crctab[1], UNIT));
}
