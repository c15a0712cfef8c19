# Copy this to NAME.nix. The secretary gives out the number.
{
  number = 0;
  title = "";
  plan = "basic";
  contacts = [ ];
  keys = [ ];
  sites.main = { };
}
