{
  previews = {
    node = 26;
    manager = "npm";
    depsHash = "sha256-AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";
    port = 8083;
    # The first is native. Each of the others gets its Node in the way that its comment says.
    programs = [
      "libwebp"
      "svgo" # a wrapper of its own
      "mermaid-cli" # buildNpmPackage
      "mcp-server-memory" # buildNpmPackage
      "sql-formatter" # yarnInstallHook
      "dotenv-cli" # npmHooks
      "mongosh" # nodejs_22
      "twilio-cli" # nodejs-slim
      "tsx" # nodejs-slim_24
    ];
  };
}
