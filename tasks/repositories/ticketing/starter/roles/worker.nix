{
  imports = [
    ../modules/tix
    ../modules/tix/mail.nix
    ../modules/tix/settlement.nix
  ];

  staff.teams = [ "developers" ];

  settlement.commission = 6;
}
