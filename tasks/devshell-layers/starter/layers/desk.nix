pkgs: {
  packages = [
    pkgs.vscode
    pkgs.fzf
  ];
  env.STACK_EDITOR = "code --wait";
  shellHook = ''
    export STACK_CONFIG="config/local:$STACK_CONFIG"
    echo "Welcome. Try: just --list"
  '';
}
