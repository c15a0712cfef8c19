{
  url = "https://ci.example.org/lab%20a/";
  pools = {
    site = { labels = [ "site" ]; environment = { F = null; G = "site"; }; };
    base = { pools = [ "site" ]; tools = [ "jdk17" "jq" ]; labels = [ "base" ];
      environment = { A = "base"; B = "base"; C = "base"; D = "base"; }; };
    left = { pools = [ "base" ]; labels = [ "50%d" ]; environment = { A = "left"; D = null; }; };
    right = { pools = [ "base" ]; tools = [ "jdk21" ]; labels = [ "it's" "$HOME" ];
      environment = { A = "right"; B = "right"; D = "right"; F = "right"; }; };
    aside = { tools = [ "gnumake" ]; environment = { C = "aside"; E = null; }; };
    lint = { tools = [ "python3Packages.flake8" "uutils-findutils" "gitMinimal" ]; environment.E = "lint"; };
  };
  hosts.lab = {
    controller = {
      pools = [ "left" "right" ];
      tools = [ "cmake" "uutils-findutils" ];
      environment = { INDEX = "https://git.internal/a%2Fb%d?q=\"$x\""; NIX_REMOTE = null;
        ALL_PROXY = "socks5h://proxy.example.org"; };
      properties = {
        "hudson.model.DirectoryBrowserSupport.CSP" = "sandbox; default-src 'none'; img-src *";
        "banner" = "100%h of $HOME";
      };
    };
    workers = {
      big_diamond = {
        pools = [ "left" "right" "aside" ];
        tools = [ "jdk21" "jdk17" ];
        environment = { NIX_PATH = "nixpkgs=/srv/nixpkgs"; HOME = "/var/lib/jenkins-agent/shared"; };
        description = "Lab's \"big\" one: 100%h, \${HOME} ; a\\b";
        executors = 12;
      };
      "lint-3.x" = {
        pools = [ "aside" "lint" ];
        environment = { JAVA_OPTS = null; TZDIR = null; NIX_PATH = null;
          NOTE = " two\nlines, 'q' \"q\" \\n $A %i "; EMPTY = ""; };
      };
      lint = {
        pools = [ "base" "right" ];
        labels = [ "a\"b" "x\\y" ];
        environment = { JENKINS_URL = "https://public.example.org/"; LABELS = "for builds"; JAVA_OPTS = "-Xmx9g"; };
      };
    };
  };
}
