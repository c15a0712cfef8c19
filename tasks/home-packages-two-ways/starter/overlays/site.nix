final: prev: {
  tmux = prev.tmux.override { withSixel = false; };

  socat = prev.socat.overrideAttrs (old: {
    configureFlags = old.configureFlags or [ ] ++ [ "--disable-system" ];
  });
}
