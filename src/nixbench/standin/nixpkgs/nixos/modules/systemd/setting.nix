# The type of one key in a unit file: lists add up, anything else must agree.
lib:
lib.mkOptionType {
  name = "systemd option";
  merge = loc: defs:
    let values = lib.getValues defs;
    in if builtins.any builtins.isList values then builtins.concatMap lib.toList values else lib.mergeEqualOption loc defs;
}
