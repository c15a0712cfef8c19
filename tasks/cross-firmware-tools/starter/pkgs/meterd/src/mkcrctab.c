#include <stdio.h>
#include <zlib.h>

int main(void) {
  puts("static const unsigned crctab[] = {");
  for (int i = 0; i < 256; i++) printf("%luu,\n", (unsigned long)get_crc_table()[i]);
  puts("};");
}
