pkgs: {
  packages = [ pkgs.tree ];
  env.DOCS_TITLE = "The API's $0 plan";
  shellHook = ''
    export STACK_CONFIG="config/docs:$STACK_CONFIG"
  '';
}
