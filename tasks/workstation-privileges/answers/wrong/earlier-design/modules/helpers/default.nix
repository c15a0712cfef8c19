# Each setuid helper can be executed by root and by the group run-<helper>, which holds the accounts
# that have a use for it on this machine.
{
  config,
  lib,
  local,
  ...
}:
let
  inherit (import ./subjects.nix { inherit config lib; }) accounts among inGroup;

  canPkexec = import ./pkexec.nix {
    inherit config lib;
    inherit (local) grants;
  };

  # Between them, the mounters' tools need both FUSE versions, and so do AppImages.
  mountsByHand =
    account:
    among config.roster.hosts.${config.networking.hostName}.mounters account
    || (config.programs.appimage.enable && account.isNormalUser);

  # rclone needs only FUSE 3.
  runsMount = account: lib.any (mount: mount.account == account.name) (lib.attrValues local.mounts);

  restrict =
    helper: hasUse:
    let
      group = "run-${helper}";
      others = lib.filter (account: account.name != "root") accounts;
    in
    {
      users.groups.${group}.members = map (account: account.name) (lib.filter hasUse others);

      security.wrappers.${helper} = {
        group = lib.mkForce group;
        permissions = "u+rx,g+x";
      };

      assertions = [
        {
          assertion = lib.all (account: inGroup group account -> hasUse account) others;
          message = "The members of ${group} are worked out in modules/helpers. Don't add any by hand.";
        }
      ];
    };
in
{
  config = lib.mkMerge [
    {
      programs.fuse.enable = true;
      security.polkit.enablePkexecWrapper = true;
    }
    (lib.mkIf config.security.polkit.enable (restrict "pkexec" canPkexec))
    (restrict "fusermount" mountsByHand)
    (restrict "fusermount3" (account: mountsByHand account || runsMount account))
  ];
}
