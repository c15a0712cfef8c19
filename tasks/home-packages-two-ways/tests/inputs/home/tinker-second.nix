{
  nixpkgs.overlays = [
    (final: prev: {
      hello = prev.hello // {
        marks = prev.hello.marks or [ ] ++ [ "second" ];
      };
    })
  ];
  nixpkgs.config = _: { packageOverrides = pkgs: { home-tool = pkgs.hello; }; };
}
