{ strata }:
strata.merge [
  {
    a = strata.lock "held";
    ab = "old";
  }
  { ab = "new"; }
]
