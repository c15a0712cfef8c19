# What is evaluated while Nix counts, in a process of its own.
{
  repo,
  inventory,
  host,
}:
let
  all = import (/. + repo) { inventory = /. + inventory; };
in
if host == "" then
  builtins.mapAttrs (_: file: file.drvPath) all.files
else
  all.hosts.${host}.config.system.build.toplevel.drvPath
