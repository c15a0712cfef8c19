{ lib, ... }:
{
  fleet.backup.dirs = [ "/etc" ];
  fleet.backup.target = lib.mkDefault "nas.example.org:8022";
}
