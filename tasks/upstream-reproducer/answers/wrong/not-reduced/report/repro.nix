{ strata }:
strata.merge [
  {
    a = strata.lock 1;
    ab = 1;
  }
  { ab = 3; }
  { ab = 4; a = 5; }
  { ab = 2; }
]
