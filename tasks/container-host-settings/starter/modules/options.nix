{ lib, ... }:
let
  option = type: default: lib.mkOption { inherit type default; };
in
{
  options.office.wiki = with lib.types; {
    title = option str "Untitled";
    domain = option str "localhost";
    port = option port 3000;
    subnet = option str "10.233.1";
    dataDir = option str "/var/lib/wiki";
    keyFile = option str "/run/keys/wiki";
  };
}
