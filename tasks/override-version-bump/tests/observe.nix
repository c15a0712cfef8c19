{
  repo,
  inputs,
  pkgs,
  lib,
}:
let
  packages = import repo { inherit pkgs; };
  at =
    version:
    packages.relnote.overrideAttrs {
      inherit version;
      __intentionallyOverridingVersion = true;
    };
  snapshotAs =
    version:
    (at "1.5.0").overrideAttrs {
      inherit version;
      src = inputs + "/snapshot";
    };
  phases = [ "Unpack" "Patch" "Configure" "Build" "Check" "Install" "Fixup" "InstallCheck" ];
  withHooks =
    package:
    package.overrideAttrs (
      lib.genAttrs (lib.concatMap (phase: [ "pre${phase}" "post${phase}" ]) phases) (
        hook: "source ${inputs + "/hook.sh"} ${hook}"
      )
    );
  hooked = withHooks ((snapshotAs "2.0-pre").overrideAttrs { pname = "relnote-beta"; });
  runs =
    phase:
    let
      attrs = packages.relnote.drvAttrs;
      listed = lib.splitString " " (lib.toLower (toString attrs.phases));
    in
    (!attrs ? phases || builtins.elem (lib.toLower "${phase}Phase") listed)
    && (if lib.hasSuffix "Check" phase then attrs."do${phase}" or false else !attrs."dont${phase}" or false);
  release =
    version: if version == null then packages.relnote else (at version).overrideAttrs { pname = "relnote-beta"; };
in
{
  inherit release;
  mislabelled = version: withHooks (snapshotAs version);
  snapshotChangelog = version: (snapshotAs version).meta.changelog;
  phases = builtins.filter runs phases;
  stockSource = packages.relnote.src;
  source = version: (release version).src;
  changelog = version: (release version).meta.changelog;
  all = toString [
    packages.relnote
    packages.relnote-next
    hooked
    (hooked.withTemplate (inputs + "/own-template.txt"))
    hooked.tests.smoke
  ];
  # A package that is broken on purpose, in a way that only its smoke test can notice.
  smokeOfMute = ((snapshotAs "2.0-pre").overrideAttrs { postFixup = ": > $out/share/relnote/plain.txt"; }).tests.smoke;
}
