# An entry of profiles.nix, with the optional fields filled in.
entry:
{
  tunnels = [ ];
  hardwareKey = null;
  delta = false;
}
// entry
