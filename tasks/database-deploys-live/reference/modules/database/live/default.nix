# A deploy of the database host restarts nothing, and is refused if it would have to. See docs/deploying.md.
{ config, lib, ... }:
let
  # All of a unit that its running process depends on.
  fingerprint =
    name:
    lib.pipe config.systemd.units.${name}.text [
      (lib.splitString "\n")
      (lib.filter (line: builtins.match "(Description|Documentation|ExecReload|X-Reload-Triggers)=.*" line == null))
      lib.concatLines
      (builtins.hashString "sha256")
    ];
in
{
  imports = [
    ./postgresql.nix
    ./redis.nix
  ];

  # The settings are in /etc, so these change only with a package or with the way that systemd runs it.
  system.switch.inhibitors = lib.genAttrs [ "postgresql.service" "redis-sessions.service" ] fingerprint;
}
