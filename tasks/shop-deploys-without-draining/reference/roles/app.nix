{
  imports = [
    ../modules/tix
    ../modules/tix/relay.nix
    ../modules/tix/shop.nix
    ../modules/tix/paygate.nix
    ../modules/tix/front.nix
    ../modules/tix/tixctl.nix
  ];

  staff.teams = [ "developers" ];
}
