{ strata }:
strata.merge [
  {
    a = strata.lock 1;
    "a.b" = 1;
  }
  { "a.b" = 2; }
]
