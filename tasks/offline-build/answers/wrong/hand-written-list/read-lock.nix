{ lib }:
_: [
  { url = "https://shelf.example.org/frames/1.2.0/lib.sh"; file = "frames-1.2.0.sh"; sha256 = "432adfa5a3c3553d4026b5cbfae92c1627c0a1bb0029b00fa8208944391079f7"; }
  { url = "https://shelf.example.org/shout/0.4.1/lib.sh"; file = "shout-0.4.1.sh"; sha256 = "0b3455af032af509fc9274e81782ff6ba5fdc921415f1fce0a4c1d0669ad928c"; }
]
