{
  imports = [ ./base.nix ];
  fleet.jobs = [ "snapshot" ];
}
