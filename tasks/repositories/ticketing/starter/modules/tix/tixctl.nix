# tixctl, for the support desk. They can run this and nothing else as tix.
{
  config,
  lib,
  pkgs,
  ...
}:
with lib;
let
  tix = config.tix;

  real = pkgs.writeShellScript "tixctl-as-tix" ''
    ${concatStrings (mapAttrsToList (k: v: "export ${k}=${escapeShellArg v}\n") tix.environment)}
    export PATH=${makeBinPath tix.path}
    umask 027
    cd /
    exec ${tix.command "tixctl"} "$@"
  '';

  tixctl = pkgs.writeShellScriptBin "tixctl" ''
    exec ${config.security.wrapperDir}/sudo -u tix ${real} "$@"
  '';
in
{
  staff.teams = [ "support" ];
  environment.systemPackages = [ tixctl ];

  security.sudo.extraRules = [
    {
      groups = [ "support" ];
      runAs = "tix";
      commands = [
        {
          command = "${real}";
          options = [ "NOPASSWD" ];
        }
      ];
    }
  ];
}
