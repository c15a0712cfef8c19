pkgs: {
  packages = [ pkgs.iproute2 ];
  inputsFrom = [ (pkgs.callPackage ../api/package.nix { }) ];
  env = {
    API_PORT = "8410";
    LOG_LEVEL = "debug";
  };
  shellHook = ''
    export API_DATABASE="$STACK_STATE/api.db"
    export STACK_CONFIG="config/api:$STACK_CONFIG"
  '';
}
