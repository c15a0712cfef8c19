# Who may do what on the shell host. One record a line, with tabs between the fields, for awk and `read`.
{
  lib,
  hedge,
  model,
  ...
}:
let
  table = rows: hedge.text.lines (map (lib.concatStringsSep "\t") rows);

  keyLine =
    key:
    let
      options = [
        ''command="member-gate ${key.access}"''
        "restrict"
      ]
      ++ lib.optional (key.access == "shell") "pty"
      ++ lib.optional (key.from != [ ]) ''from="${lib.concatStringsSep "," key.from}"'';
    in
    lib.concatStringsSep " " (
      [
        (lib.concatStringsSep "," options)
        key.algorithm
        key.blob
      ]
      ++ lib.optional (key.comment != null) (hedge.text.oneLine key.comment)
    );
in
{
  "member-keys" = table (
    map (key: [
      key.owner
      (keyLine key)
    ]) model.keys.all
  );

  "publishers" = table (map (site: [ site.id ] ++ site.publishers) model.sites.live);

  "git-repositories" = table (
    map (repository: [
      repository.path
      (hedge.text.oneLine repository.description)
    ]) model.repositories.all
  );

  "git-public" = table (
    map (repository: [
      repository.path
      (hedge.text.oneLine repository.description)
    ]) model.repositories.public
  );

  "git-access" = table (
    lib.concatMap (
      rights:
      map (each: [
        rights.member
        each.path
        each.right
      ]) rights.repositories
    ) model.repositories.rights
  );

  "git-deploys" = table (
    lib.concatMap (
      repository:
      map (deploy: [
        repository.path
        deploy.branch
        deploy.site.id
      ]) repository.deploys
    ) model.repositories.open
  );
}
