# Completes some cases. A case has `members`, and may have `plans`, `teams` and `revoked`.
# A member that is a set without a `number` gets one, and a contact.
let
  lib = import <nixpkgs/lib>;

  numbers = {
    a = 3;
    b = 1;
    c = 2;
    a-b = 4;
  };

  complete =
    name: member:
    if builtins.isAttrs member && !(member ? number || member ? _type || member ? config) then
      {
        number = numbers.${name};
        contacts = [ "${name}@example.org" ];
      }
      // member
    else
      member;
in
lib.mapAttrs (
  _: case: {
    members = lib.mapAttrs complete case.members;
    teams = case.teams or { };
    revoked = case.revoked or [ ];
    plans = {
      basic = {
        limits = {
          sites = 9;
          databases = 9;
          jobs = 9;
          diskMiB = 100;
        };
        site.monitor.enable = true;
      };
    }
    // case.plans or { };
  }
)
