# Teams jump through here with `ssh -J`. Only the bastion's own administrators get a shell.
{
  config,
  lib,
  pkgs,
  site,
  ...
}:
let
  visitors = lib.filterAttrs (_: team: !lib.elem site.name team.administers) config.campus.teams;

  # sshd compares what the client asked for as text, so each place is listed in all its spellings.
  spellings =
    place:
    let
      parts = lib.splitString ":" place;
      host = lib.head parts;
    in
    map (name: "${name}:${lib.last parts}") [
      host
      (site.fqdn host)
      site.address.${host}
    ];

  placesOf = team: lib.unique (team.reaches ++ map (machine: "${machine}:22") team.administers);

  restricted =
    team: key:
    lib.concatStringsSep "," (
      [
        "restrict"
        "port-forwarding"
      ]
      ++ lib.optional (team.from != [ ]) ''from="${lib.concatStringsSep "," team.from}"''
      ++ lib.optional (team.until != null) ''expiry-time="${team.until}"''
    )
    + " ${key}";

  explain =
    name: team:
    pkgs.writeShellScript "explain-${name}" ''
      echo "There is no shell here. With ssh -J or -L, ${name} can reach: ${toString (placesOf team)}"
      exit 1
    '';
in
{
  users.groups = lib.mapAttrs (_: team: { gid = team.id; }) visitors;
  users.users = lib.mapAttrs (name: team: {
    isNormalUser = true;
    inherit (team) description;
    uid = team.id;
    group = name;
    createHome = false;
    home = "/var/empty";
    openssh.authorizedKeys.keys = map (restricted team) team.keys;
  }) visitors;

  services.openssh = {
    settings = {
      LogLevel = "VERBOSE";
      MaxAuthTries = 4;
      LoginGraceTime = 20;
      AllowAgentForwarding = false;
      PerSourcePenaltyExemptList = "10.20.0.0/16";
    };
    extraConfig = lib.mkAfter (
      lib.concatStrings (
        lib.mapAttrsToList (name: team: ''
          Match User ${name}
            AllowTcpForwarding local
            PermitOpen ${if placesOf team == [ ] then "none" else toString (lib.concatMap spellings (placesOf team))}
            ForceCommand ${explain name team}
        '') visitors
      )
    );
  };

  campus.listens.way-in = {
    from = [ "anywhere" ];
    tcp = [ 22 ];
  };

  # The auditors want a year of who went where.
  services.journald.extraConfig = lib.mkAfter ''
    SystemMaxUse=4G
    MaxRetentionSec=1year
  '';
}
