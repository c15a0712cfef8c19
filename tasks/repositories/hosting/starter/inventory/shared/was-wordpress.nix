# Keeps the links to a site that we converted from WordPress working.
{ lib, ... }:
{
  imports = [ ./generator.nix ];

  sites.main.redirects = lib.mkAfter [
    {
      from = "/wp-content/uploads/*";
      to = "/media/*";
    }
    {
      from = "/category/*";
      to = "/tags/*";
    }
    {
      from = "/index.php";
      to = "/";
    }
    {
      from = "/comments/feed";
      to = "/feed";
    }
  ];
}
