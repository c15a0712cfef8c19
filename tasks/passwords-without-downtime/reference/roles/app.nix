{
  imports = [
    ../modules/tix
    ../modules/tix/shop.nix
    ../modules/tix/redis-password.nix
    ../modules/tix/paygate.nix
    ../modules/tix/front.nix
    ../modules/tix/tixctl.nix
  ];

  staff.teams = [ "developers" ];
}
