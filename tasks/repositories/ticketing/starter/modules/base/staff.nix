# Which of staff.nix's seats have an account on this host, and what comes with each team.
{ config, lib, ... }:
let
  seats = import ../../staff.nix;

  teams = {
    platform = {
      gid = 2001;
      groups = [
        "wheel"
        "systemd-journal"
      ];
    };
    support = {
      gid = 2002;
      groups = [ ];
    };
    developers = {
      gid = 2003;
      groups = [ "systemd-journal" ];
    };
    finance = {
      gid = 2004;
      groups = [ ];
    };
  };

  admitted = seat: lib.intersectLists seat.teams config.staff.teams;
in
{
  options.staff.teams = lib.mkOption {
    type = lib.types.listOf (lib.types.enum (lib.attrNames teams));
    description = "The teams that can log in here. The platform team always can.";
  };

  config = {
    staff.teams = [ "platform" ];

    users.mutableUsers = false;
    # Everybody comes with a certificate, which NixOS can't see.
    users.allowNoPasswordLogin = true;

    users.groups = lib.genAttrs config.staff.teams (team: {
      inherit (teams.${team}) gid;
    });

    users.users = lib.mapAttrs (_: seat: {
      inherit (seat) uid description;
      isNormalUser = true;
      extraGroups = lib.concatMap (team: [ team ] ++ teams.${team}.groups) (admitted seat);
    }) (lib.filterAttrs (_: seat: admitted seat != [ ]) seats);

    security.sudo = {
      wheelNeedsPassword = false;
      extraConfig = ''
        Defaults lecture=never
      '';
    };
  };
}
