{
  lib,
  runCommand,
  writeScript,
  closureInfo,
  busybox,
  dtc,
  buildPackages,
  diag,
  fwpack,
  meterd,
  boardName,
  boardDeviceTree,
}:
let
  init = writeScript "init" ''
    #!${busybox}/bin/sh
    export PATH=${
      lib.makeBinPath [
        busybox
        diag
      ]
    }
    mount -t proc proc /proc
    exec ${meterd}/bin/meterd
  '';

  # Images are compressed with xz.
  squashfs = buildPackages.squashfsTools.overrideAttrs (old: {
    makeFlags = old.makeFlags ++ [ "COMP_DEFAULT=xz" ];
  });
in
runCommand "image-${boardName}" { nativeBuildInputs = [ squashfs dtc fwpack ]; } ''
  mkdir -p $out root/proc
  xargs cp -a --parents -t root < ${closureInfo { rootPaths = [ init ]; }}/store-paths
  ln -s ${init} root/init
  mksquashfs root $out/root.squashfs -all-root
  dtc -O dtb -o $out/board.dtb ${boardDeviceTree}
  fwpack ${meterd}/bin/meterd $out/recovery.bin
''
