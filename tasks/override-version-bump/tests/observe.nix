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
  # Each hook notes its name and what exists by then. The notes are saved once there is an output.
  hooked =
    hooks:
    (snapshotAs "2.0-pre").overrideAttrs (
      lib.genAttrs hooks (hook: ''
        echo ${hook} $(test -e $out/bin/relnote && echo installed) >> $TMPDIR/hooks
        if [ -e $out/bin/relnote ]; then cp $TMPDIR/hooks $out/hooks; fi
      '')
    );
  release = version: if version == null then packages.relnote else at version;
in
{
  inherit release snapshotAs;
  snapshotChangelog = version: (snapshotAs version).meta.changelog;
  hasInstallCheck = packages.relnote.doInstallCheck or false;
  stockSource = packages.relnote.src;
  source = version: (release version).src;
  changelog = version: (release version).meta.changelog;
  all =
    hooks:
    toString [
      packages.relnote
      packages.relnote-next
      (hooked hooks)
      ((hooked hooks).withTemplate (builtins.toFile "template" "<TITLE>"))
      (hooked hooks).tests.smoke
    ];
  # A package that is broken on purpose, in a way that only its smoke test can notice.
  smokeOfMute = ((snapshotAs "2.0-pre").overrideAttrs { postFixup = ": > $out/share/relnote/plain.txt"; }).tests.smoke;
}
