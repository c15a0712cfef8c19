let
  accepted =
    initrd:
    let
      inherit
        (import <nixpkgs/nixos/lib/eval-config.nix> {
          system = null;
          modules = [
            {
              nixpkgs.hostPlatform = "x86_64-linux";
              boot = { inherit initrd; };
            }
          ];
        })
        config
        ;
    in
    # Only the scripted initrd runs the commands, and only the systemd one has units.
    if config.boot.initrd.systemd.enable then
      config.boot.initrd.systemd.services ? early
    else
      config.boot.initrd.postResumeCommands != "";
in
{
  old = accepted { postResumeCommands = "echo early"; };
  new = accepted { systemd.services.early.script = "echo early"; };
}
