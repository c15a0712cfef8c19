/* Reads one register name a line and writes a header of offsets, laid out for the machine that REGMAP_ABI names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned frame_sum(unsigned, const char *);

int main(void) {
  char name[64], order[8];
  unsigned bits, offset = 0, sum = 0;
  const char *abi = getenv("REGMAP_ABI");
  if (!abi || sscanf(abi, "word%u-%7s", &bits, order) != 2) return 2;
  printf("#define REG_SWAP %d\n", strcmp(order, "big") == 0);
  for (; scanf("%63s", name) == 1; offset += bits / 8) {
    printf("#define REG_%s %u\n", name, offset);
    sum = frame_sum(sum, name);
  }
  printf("#define REG_LAYOUT %uu\n", sum);
}
