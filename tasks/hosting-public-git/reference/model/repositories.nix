{
  lib,
  hedge,
  model,
  ...
}:
let
  inherit (model) grants members;

  siteCalled =
    owner: reference:
    let
      parts = lib.splitString "/" reference;
      member = if lib.length parts == 1 then owner else lib.head parts;
    in
    lib.findFirst (site: site.owner == member && site.name == lib.last parts) null model.sites.all;

  all = lib.concatMap (
    member:
    map (repository: {
      inherit (repository) name description public;
      inherit (member) active;
      owner = member.name;
      path = "${member.name}/${repository.name}";
      writers = grants.holders member.name repository.writers;
      readers = grants.holders member.name repository.readers;
      deploys = lib.mapAttrsToList (branch: reference: {
        inherit branch reference;
        site = siteCalled member.name reference;
      }) repository.deploy;
    }) (hedge.enabled member.repositories)
  ) members.current;

  open = lib.filter (repository: repository.active) all;

  rightOf =
    member: repository:
    if lib.elem member.name repository.writers then
      "write"
    else if lib.elem member.name repository.readers then
      "read"
    else
      null;

  problemsOf =
    repository:
    lib.optional (
      builtins.match "[A-Za-z0-9][A-Za-z0-9._-]*" repository.name == null
    ) "${repository.path} can't be a repository's name"
    ++ lib.concatMap (
      deploy:
      if deploy.site == null then
        [ "${repository.path} deploys to ${deploy.reference}, and there is no such site" ]
      else
        lib.optional (
          !lib.elem repository.owner deploy.site.publishers
        ) "${repository.path} deploys to ${deploy.site.id}, which ${repository.owner} may not publish"
    ) repository.deploys;
in
{
  inherit all open;

  public = lib.filter (repository: repository.public) open;

  # For each member, what it can reach.
  rights = map (member: {
    member = member.name;
    repositories = lib.filter (each: each.right != null) (
      map (repository: {
        inherit (repository) path;
        right = rightOf member repository;
      }) open
    );
  }) members.active;

  problems = lib.concatMap problemsOf open;
}
