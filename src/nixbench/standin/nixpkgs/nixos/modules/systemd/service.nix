{ name, config, lib, pkgs, ... }:
with import ../../lib/declare.nix lib;
let
  inherit (lib) types;
  jobs = {
    script = { key = "ExecStart"; suffix = "start"; wrap = command: "${command} ${config.scriptArgs}"; };
    preStart = { key = "ExecStartPre"; suffix = "pre-start"; wrap = lib.singleton; };
    postStart = { key = "ExecStartPost"; suffix = "post-start"; wrap = lib.singleton; };
    reload = { key = "ExecReload"; suffix = "reload"; wrap = lib.id; };
    preStop = { key = "ExecStop"; suffix = "pre-stop"; wrap = lib.id; };
    postStop = { key = "ExecStopPost"; suffix = "post-stop"; wrap = lib.id; };
  };
  command = field: job:
    let
      program = lib.replaceStrings [ "\\" "@" ] [ "-" "_" ] "${name}-${job.suffix}";
      script =
        if config.enableStrictShellChecks then pkgs.writeShellApplication { name = program; text = config.${field}; }
        else pkgs.writeShellScriptBin program "set -e\n\n${config.${field}}\n";
    in lib.getExe (script.overrideAttrs { name = "unit-script-${program}"; });
in
{
  options = each (builtins.attrNames jobs) lines // {
    serviceConfig = set (import ./setting.nix lib);
    environment = set (types.nullOr (types.oneOf [ types.str types.path types.package ]));
    path = list (types.either types.package types.str);
    scriptArgs = option types.str "";
    startAt = option (types.either types.str (types.listOf types.str)) [ ] // { apply = lib.toList; };
    enableDefaultPath = flag true;
    enableStrictShellChecks = flag false;
    restartIfChanged = flag true;
    reloadIfChanged = flag false;
    stopIfChanged = flag true;
  };
  config = {
    path = lib.mkIf config.enableDefaultPath (lib.mkAfter (with pkgs; [ coreutils findutils gnugrep gnused systemd ]));
    environment.PATH = lib.mkIf (config.path != [ ]) "${lib.makeBinPath config.path}:${lib.makeSearchPathOutput "bin" "sbin" config.path}";
    serviceConfig = lib.mapAttrs' (field: job: lib.nameValuePair job.key (lib.mkIf (config.${field} != "") (job.wrap (command field job)))) jobs;
  };
}
