# A new site fills alder.1, so the names that were on that are now on alder.2.
{
  imports = [ ../../now/members/alder.nix ];
  sites.annexe.names = map (letter: "${letter}.alder.example") [ "a" "b" "c" "d" "e" "f" "g" "h" ];
}
