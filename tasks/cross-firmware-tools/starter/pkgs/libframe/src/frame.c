unsigned frame_sum(unsigned sum, const char *text) {
  while (*text) sum = sum * 31 + (unsigned char)*text++;
  return sum;
}
