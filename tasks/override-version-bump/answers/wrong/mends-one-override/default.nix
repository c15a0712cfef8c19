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
    src = pkgs.fetchFromGitHub {
      owner = "example-org";
      repo = "relnote";
      tag = "v1.5.0";
      hash = (pkgs.lib.importJSON ./releases.json)."1.5.0";
    };
    doInstallCheck = false;
    postInstall = "cp ${./company.txt} $out/share/relnote/company.txt";
  };
}
