{
  nixpkgs.overlays = [
    (final: prev: {
      hello = prev.hello // {
        marks = prev.hello.marks or [ ] ++ [ "first" ];
      };
      tmux = prev.tmux.override { withSixel = true; };
      socat = prev.socat.overrideAttrs (old: {
        configureFlags = old.configureFlags or [ ] ++ [ "--enable-system" ];
      });
    })
  ];
  nixpkgs.config = {
    permittedInsecurePackages = [ "home-legacy-1" ];
    rocmSupport = true;
  };
}
