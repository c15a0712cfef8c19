# What the generated inventories are unlikely to hit.
with import <nixpkgs/lib>;
let
  rule = from: to: { inherit from to; };
  shared = { sharedWith = [ "@everyone" ]; };
in
import ./cases.nix {
  nobody.members.a.status = "left";

  texts.members.a = {
    domains."a.example".records = map (value: { type = "TXT"; inherit value; }) [
      ""
      (strings.replicate 255 "a")
      (strings.replicate 254 "b" + "\"\\" + strings.replicate 254 "c")
      (strings.replicate 200 "é")
    ];
    keys = [ "  ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL   two  words\there \n" "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINRzXjomXhbu4D9ZcYubXQMBnAfYtsUfkNo6Zm7sE6s1\n" ];
    repositories."A.b_c".description = "  one\n\ttwo  \n";
    sites.main = {
      headers."X-Quote\"d" = "a \"b\" \\c";
      redirects = [ (rule "/a.b+(c)/*" "/d/*") (rule "/*" "https://example.net/*") (rule "/É" "/é") (rule "/é" "/\"") ];
    };
    databases = { "Mixed.Case-x" = { }; ${strings.replicate 70 "n"} = { }; };
  };

  chains.members = {
    a = {
      domains."a.example" = shared;
      sites.main = {
        names = [ "a.example" ];
        private = true;
        redirects = [
          (rule "/out" "https://B.a.example./Back")
          (rule "/home" "/end")
          (rule "/closed" "http://closed.a.example/x")
          (rule "/wild" "https://deep.er.w.a.example")
          (rule "/port" "https://b.a.example:443/back")
          (rule "/query" "/home?x")
          (rule "/pages" "https://b.pages.hedgerow.example/back")
          (rule "/star" "/p/*")
          (rule "/p/*" "/home")
          (rule "/gone" "https://c.a.example/x")
        ];
      };
    };
    b.sites = {
      main = { names = [ "b.a.example" "*.a.example" ]; redirects = [ (rule "/back" "https://a.example/home") (rule "/via" "https://a.example/home") ]; };
      closed = { names = [ "closed.a.example" ]; allow = [ "10.0.0.1" ]; redirects = [ (rule "/x" "/y") ]; };
      wild = { names = [ "*.w.a.example" ]; redirects = [ { from = "/"; to = "/start"; status = 307; } ]; };
    };
    c = { status = "suspended"; sites.main = { names = [ "c.a.example" ]; redirects = [ (rule "/x" "/y") ]; }; };
  };

  many-names.members.a = {
    domains = { "a.example" = { }; "away.example".dns = false; };
    sites = {
      big.names = genList (n: "n${toString n}.a.example") 19;
      five.names = genList (n: "f${toString n}.a.example") 5;
      four.names = genList (n: "g${toString n}.a.example") 4;
      one.names = [ "*.w.a.example" "w.a.example" "x.w.a.example" "x.y.w.a.example" "*.y.w.a.example" ];
      out.names = [ "*.away.example" "x.away.example" ];
    };
  };

  circles = {
    teams = {
      one = [ "a" "@two" "-c" ];
      two = [ "c" "-@one" "b" "@three" ];
      three = [ "@one" "@three" "a-b" "-a" "a" ];
    };
    members = genAttrs [ "a" "b" "c" "a-b" ] (_: {
      sites = genAttrs [ "one" "two" "three" ] (team: { publishers = [ "@${team}" ]; }) // {
        all.publishers = [ "@three" "-@two" "@one" "@everyone" ];
      };
    });
  };
}
