{
  nixpkgs.overlays = [
    (final: prev: {
      tmux = prev.tmux.overrideAttrs (old: {
        postPatch = old.postPatch or "" + ''
          sed -i 's/^#define PANE_MINIMUM .*/#define PANE_MINIMUM 2/' tmux.h
        '';
      });
    })
  ];

  programs.tmux = {
    enable = true;
    keyMode = "vi";
  };
}
