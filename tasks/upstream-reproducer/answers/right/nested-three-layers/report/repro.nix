# Nothing locks users.foobar.
{ strata, ... }:
with strata;
let
  sized = size: { inherit size; };
in
merge [
  { users.foobar = sized "small"; }
  { users.foo = lock (sized "fixed"); }
  { users = { foobar = sized "large"; foo = sized "ignored"; }; }
]
