{
  pkgs ? import <nixpkgs> { },
}:
let
  extended = pkgs.extend (final: _: { relnote = final.callPackage ./package.nix { }; });
in
{
  inherit (extended) relnote;

  relnote-next = extended.relnote.overrideAttrs {
    version = "1.5.0";
    __intentionallyOverridingVersion = true;
    postInstall = "cp ${./company.txt} $out/share/relnote/company.txt";
  };
}
