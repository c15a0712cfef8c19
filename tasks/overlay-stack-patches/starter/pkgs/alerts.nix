{
  mkFrameTool,
  libframe,
  reader,
}:
mkFrameTool {
  name = "alerts";
  calls = [ reader ];
  inherit libframe;
}
