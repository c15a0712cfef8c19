{ strata }:
strata.merge [
  {
    a = strata.lock 1;
    ab = 1;
  }
  { ab = 2; }
]
