pkgs:
let
  tool = name: meta: (pkgs.writeShellScriptBin name "").overrideAttrs (old: { meta = old.meta // meta; });
in
{
  packages = [
    (tool "mac-preview" { platforms = pkgs.lib.platforms.darwin; })
    (tool "pdf-export" { badPlatforms = pkgs.lib.platforms.darwin; })
  ]
  # The evaluator's own switches, so that one changed tree serves every criterion.
  ++ pkgs.lib.optional (pkgs ? withUnfreeTool) pkgs.unrar
  ++ pkgs.lib.optional (pkgs ? withBrokenTool) (tool "link-check" { broken = true; });
  inputsFrom = [ (pkgs.runCommand "manual" { nativeBuildInputs = [ pkgs.jq ]; } "touch $out") ];
  env = {
    LOG_LEVEL = "info";
    DOCS_TITLE = "It's \"$HOME\"";
  };
  shellHook = "export STACK_CONFIG=config/manual:$STACK_CONFIG";
}
