{ lib, ... }:
{
  nixpkgs.overlays = lib.mkMerge [
    [
      (final: prev: {
        hello = prev.hello // {
          marks = prev.hello.marks or [ ] ++ [ "second" ];
        };
      })
    ]
    (lib.mkAfter [
      (final: prev: {
        socat = prev.socat.overrideAttrs (old: {
          configureFlags = old.configureFlags or [ ] ++ [ "--disable-readline" ];
        });
      })
    ])
  ];
  nixpkgs.config = _: { packageOverrides = pkgs: { home-tool = pkgs.hello; }; };
}
