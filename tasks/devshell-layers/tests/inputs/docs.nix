pkgs:
let
  tool = name: meta: (pkgs.writeShellScriptBin name "").overrideAttrs (old: { meta = old.meta // meta; });
  inherit (pkgs.lib) licenses platforms;
  # The evaluator's own switch, so that one changed tree serves every criterion.
  trial = pkgs.evaluatorTrial or "none";
  refused = {
    unfree = [ pkgs.unrar ];
    broken = [ (tool "link-check" { broken = true; }) ];
    insecure = [ (tool "old-viewer" { knownVulnerabilities = [ "It is no longer maintained." ]; }) ];
  };
in
pkgs.lib.optionalAttrs (trial != "empty") {
  packages = [
    (tool "mac-preview" { platforms = platforms.darwin; })
    (tool "pdf-export" { badPlatforms = platforms.darwin; })
    (tool "by-pattern" { platforms = [ { kernel.name = "linux"; } ]; })
    (tool "other-processor" { platforms = [ "riscv64-linux" "x86_64-darwin" ]; })
    (tool "unfree-elsewhere" { platforms = [ "x86_64-freebsd" ]; license = licenses.unfree; })
    (removeAttrs (tool "no-meta" { }) [ "meta" ])
    (tool "convert-1.0" { })
    (tool "convert-2.0" { })
  ]
  ++ refused.${trial} or [ ];
  inputsFrom = [
    (pkgs.runCommand "manual" {
      nativeBuildInputs = [ pkgs.jq ];
      buildInputs = [ (tool "fonts" { }) ];
      propagatedBuildInputs = [ (tool "theme" { }) ];
    } "touch $out")
  ];
  env = {
    LOG_LEVEL = "info";
    DOCS_TITLE = "It's \"$HOME\"";
    DOCS_FOOTER = " `two`\\n\n  lines ";
    DOCS_DRAFTS = "";
  };
  # It holds what breaks if a hook is indented, run under `set -e` or joined to the next.
  shellHook = ''
    test -e /no/such/file
    export DOCS_NOTE="$(cat <<END
    $DOCS_TITLE
    again
    again
    END
    )"
    export STACK_CONFIG=config/manual:$STACK_CONFIG
    test -e /no/such/file && echo found # and no line break'';
}
