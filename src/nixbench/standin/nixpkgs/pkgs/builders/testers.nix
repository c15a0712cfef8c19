# Helpers for a package's tests and updates.
lib: pkgs: {
  testers = import ../../lib/lacks.nix "pkgs.testers." [ ] // {
    testVersion = { package, command ? "${package.meta.mainProgram or package.pname or package.name} --version", version ? package.version }:
      pkgs.runCommand "${package.name}-test-version" { nativeBuildInputs = [ package ]; wanted = version; }
        "_askVersion() {\n${command}\n}\nsource ${./test-version.sh}";

    testEqualContents = { assertion, actual, expected, postFailureMessage ? null, checkMetadata ? true }:
      pkgs.runCommand "equal-contents-${lib.toLower assertion}" { inherit assertion actual expected; } "diff -r $expected $actual; touch $out";

    invalidateFetcherByDrvHash = fetcher: args:
      let
        salt = builtins.substring 0 12 (baseNameOf (builtins.unsafeDiscardStringContext (fetcher args).drvPath));
        field = if args.pname or null != null then "pname" else "name";
      in fetcher (args // { ${field} = "${args.${field} or "source"}-salted-${salt}"; });
  };

  nix-update-script = { attrPath ? null, extraArgs ? [ ] }:
    [ (lib.getExe pkgs.nix-update) ] ++ extraArgs ++ lib.optional (attrPath != null) attrPath;
}
