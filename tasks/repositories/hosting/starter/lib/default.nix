# Small things that nixpkgs' lib doesn't have. The model and the files get this as `hedge`.
{ lib }:
import ./lists.nix { inherit lib; }
// {
  names = import ./names.nix { inherit lib; };
  text = import ./text.nix { inherit lib; };
}
