{
  returns = { node = 22; manager = "yarn"; depsHash = "sha256-AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="; port = 9001; };
  search = { node = 26; manager = "npm"; depsHash = "sha256-AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="; port = 9002; workers = 2; };
  mailer = { node = 24; manager = "npm"; depsHash = "sha256-AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="; port = 9003; };
}
