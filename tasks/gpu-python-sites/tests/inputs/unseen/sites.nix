{
  coast = { gpus = [ "RTX5090" "A40" ]; cuda = "12.8"; licences = [ "scankit" "lensfit" ]; environments = [ "survey" ]; };
  annex = { gpus = [ ]; cuda = "12.6"; licences = [ "scankit-pro" ]; environments = [ ]; };
}
