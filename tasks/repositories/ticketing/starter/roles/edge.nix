{
  imports = [ ../modules/edge ];

  staff.teams = [ "developers" ];

  edge.blocked = [
    # Bought 1,400 seats for the festival in four minutes.
    "192.0.2.128/26"
    # Tries out stolen cards.
    "192.0.2.201"
  ];
}
