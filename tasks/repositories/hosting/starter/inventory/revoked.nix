# Keys that work for nobody, whatever a member's file says.
[
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFQgAbpE9Atwhim3/u5WmFkyMTBFwNneajIxdIOrWKSZ projection laptop, stolen"
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMSyr0ci7lTjF2codbLYz0mqiEv1gg7GCREU/qXsZWDk the design agency's, since it closed"
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKblaarEbi0hbZlCeHo6Oi7220j6HwvhiwziQtvJm2OP was in a public repository"
]
