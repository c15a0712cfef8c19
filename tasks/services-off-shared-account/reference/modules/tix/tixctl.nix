# tixctl, for the support desk. They can run this and nothing else as root.
{
  config,
  lib,
  pkgs,
  ...
}:
with lib;
let
  tix = config.tix;

  stopped = "/var/tmp/tix-stopped";

  settings = tix.sandbox "tixctl" // {
    BindPaths = stopped;
  };
  property = name: value: "--property=${name}=${if isBool value then boolToString value else toString value}";

  options =
    mapAttrsToList property settings
    ++ mapAttrsToList (k: v: "--setenv=${k}=${v}") (tix.environment // { PATH = makeBinPath tix.path; });

  real = pkgs.writeShellScript "tixctl-in-sandbox" ''
    exec ${config.systemd.package}/bin/systemd-run --quiet --pipe --wait --collect --expand-environment=no \
      --setenv=SUDO_USER ${escapeShellArgs options} -- ${tix.command "tixctl"} "$@"
  '';

  tixctl = pkgs.writeShellScriptBin "tixctl" ''
    exec ${config.security.wrapperDir}/sudo ${real} "$@"
  '';
in
{
  tix.programs.tixctl = [ "db-password" ];
  tix.folders = {
    "/var/spool/tix/outbox".writers = [ "tixctl" ];
    ${stopped}.writers = [ "tixctl" ];
  };

  staff.teams = [ "support" ];
  environment.systemPackages = [ tixctl ];

  security.sudo.extraRules = [
    {
      groups = [ "support" ];
      runAs = "root";
      commands = [
        {
          command = "${real}";
          options = [ "NOPASSWD" ];
        }
      ];
    }
  ];
}
