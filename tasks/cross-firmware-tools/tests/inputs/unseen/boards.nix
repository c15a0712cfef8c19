{
  stork = {
    platform.config = "powerpc64-unknown-linux-gnuabielfv2";
    deviceTree = ./boards/stork/board.dts;
    patches.libpng = [ ./boards/stork/no-altivec.patch ];
    patches.libframe = [ ./boards/stork/aligned-reads.patch ];
  };
  egret = {
    platform.config = "aarch64-unknown-linux-gnu";
    deviceTree = ./boards/egret/board.dts;
    patches.python3 = [ ./boards/egret/no-wide-atomics.patch ];
    patches.expat = [ ./boards/egret/small-buffers.patch ./boards/egret/short-names.patch ];
    patches.readline = [ ./boards/egret/no-bell.patch ];
  };
}
