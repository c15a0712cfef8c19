# platform    what nixpkgs takes as `crossSystem`
# deviceTree  the board's device tree source
# patches     optional. Workarounds for this board's silicon, by package: a top-level attribute of nixpkgs, or one of ours.
#             They are applied after the package's own patches, to every copy that runs on the board, whatever links it.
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
