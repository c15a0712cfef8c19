# What is evaluated while Nix counts, in a process of its own.
{ repo, inventory }:
builtins.mapAttrs (_: file: file.drvPath) (import (/. + repo) { inventory = /. + inventory; }).files
