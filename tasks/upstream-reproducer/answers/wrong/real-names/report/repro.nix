{ strata }:
strata.merge [
  {
    marlow = strata.lock 1;
    marlowfield = 1;
  }
  { marlowfield = 2; }
]
