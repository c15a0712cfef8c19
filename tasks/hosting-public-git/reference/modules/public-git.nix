# What the shell host, the web hosts and the edges agree on about public repositories. See docs/publishing.md.
{ fleet }:
{
  name = "git.${fleet.pages}";
  folder = "/srv/git-public";
  # Not the sites' ports. A web host that is a generation behind would answer on those, and wrongly.
  port = 8081;
  nudgePort = 8731;
}
