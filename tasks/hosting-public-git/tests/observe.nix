{
  repo,
  inputs,
  kit,
}:
let
  inherit (import repo { }) hosts;
  on = when: import repo { inventory = inputs + "/${when}"; };
in
{
  system = name: when: kit.bootable (kit.shared (on when).hosts.${name});
  complete = name: kit.complete (kit.shared hosts.${name});
  outline = name: kit.outline (kit.shared hosts.${name});
}
