# For a main site that is made by a static site generator, and published by a push.
{ lib, ... }:
{
  backup.exclude = [
    "node_modules"
    "resources/_gen"
  ];

  repositories.site = {
    description = "The sources of the site.";
    deploy.main = lib.mkDefault "main";
  };

  sites.main.headers.Referrer-Policy = lib.mkDefault "same-origin";
  sites.main.redirects = [
    {
      from = "/feed";
      to = "/index.xml";
    }
    {
      from = "/rss";
      to = "/feed";
    }
  ];
}
