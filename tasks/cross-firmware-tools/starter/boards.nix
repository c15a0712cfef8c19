# platform    what nixpkgs takes as `crossSystem`
# deviceTree  the board's device tree source
# patches     optional. Workarounds for this board's silicon, by package: a top-level attribute of nixpkgs, or one of ours
#             that has a src/. Not the C library or the compiler's own libraries, which come with the toolchain.
#             They are applied after the package's own patches, to every copy that runs on the board, whatever links or starts it.
#             Another version or variant of a package, such as bashNonInteractive for bash, needs its own entry.
#             They are wrong for any other machine, the builders included.
{
  heron = {
    platform.config = "aarch64-unknown-linux-gnu";
    deviceTree = ./boards/heron/board.dts;
    patches.zlib = [ ./boards/heron/zlib-no-crc-instructions.patch ];
  };

  wren = {
    platform.config = "armv7l-unknown-linux-musleabihf";
    deviceTree = ./boards/wren/board.dts;
    patches.zlib = [ ./boards/wren/zlib-small-window.patch ];
  };
}
