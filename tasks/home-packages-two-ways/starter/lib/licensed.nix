# The names of the packages that are licensed to one of the `people` or `hosts`.
lib: kind: name:
lib.attrNames (
  lib.filterAttrs (_: licence: lib.elem name (licence.${kind} or [ ])) (import ../licences.nix)
)
