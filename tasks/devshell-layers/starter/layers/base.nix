pkgs: {
  packages = [ pkgs.just ];
  env.LOG_LEVEL = "warn";
  shellHook = ''
    export STACK_STATE="$PWD/.state"
    export STACK_CONFIG="config/base''${STACK_CONFIG:+:$STACK_CONFIG}"
  '';
}
