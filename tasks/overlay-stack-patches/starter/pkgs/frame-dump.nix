{ mkFrameTool, libframe }:
mkFrameTool {
  name = "frame-dump";
  inherit libframe;
}
