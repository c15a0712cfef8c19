{
  lib,
  runCommandCC,
  writeScript,
  closureInfo,
  busybox,
  dtc,
  squashfsTools,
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
in
runCommandCC "image-${boardName}" { nativeBuildInputs = [ squashfsTools dtc fwpack ]; } ''
  mkdir -p $out root/proc
  xargs cp -a --parents -t root < ${closureInfo { rootPaths = [ init ]; }}/store-paths
  ln -s ${init} root/init
  mksquashfs root $out/root.squashfs -all-root -comp xz
  dtc -O dtb -o $out/board.dtb ${boardDeviceTree}
  fwpack ${meterd}/bin/meterd $out/recovery.bin
''
