# Everybody used to pick minute 0. A job that says only how often it runs gets the quietest five minutes of the hour.
{
  lib,
  hedge,
  model,
  ...
}:
with lib;
let
  runsAWeek = {
    hourly = 168;
    daily = 7;
    weekly = 1;
  };

  render =
    value:
    if isBool value then
      boolToString value
    else if isInt value then
      toString value
    else
      "${value}";

  ofMember =
    member:
    # Shared files and members' own files tend to bring the same job under two names.
    hedge.uniqueBy (job: builtins.toJSON { inherit (job) schedule command environment; }) (
      map (job: {
        inherit (job)
          name
          schedule
          command
          minutes
          ;
        inherit (member) number;
        owner = member.name;
        environment = mapAttrs (_: render) (filterAttrs (_: value: value != null) (member.environment // job.environment));
      }) (hedge.enabled member.jobs)
    );

  wanted = concatMap ofMember model.members.active;

  isFlexible = job: runsAWeek ? ${job.schedule};

  # A job with five fields is in the way only if it names one minute.
  pin =
    job:
    let
      fields = splitString " " job.schedule;
    in
    job
    // {
      time = job.schedule;
      slot = if builtins.match "[0-9]+" (head fields) == null then null else toIntBase10 (head fields) / 5;
      weight = if elemAt fields 1 == "*" then runsAWeek.hourly else runsAWeek.daily;
    };

  fit =
    { placed, loads }:
    job:
    let
      turn = mod job.number 12;
      slot = hedge.leastBy (elemAt loads) (elemAt rounds turn);
      minute = toString (5 * slot + mod job.number 5);
      hour = toString (1 + mod job.number 4);
      times = {
        hourly = "${minute} * * * *";
        daily = "${minute} ${hour} * * *";
        weekly = "${minute} ${hour} * * ${toString (mod job.number 7)}";
      };
    in
    {
      placed = placed ++ [ (job // { time = times.${job.schedule}; }) ];
      loads = genList (each: elemAt loads each + (if each == slot then runsAWeek.${job.schedule} else 0)) 12;
    };

  # The slots, starting from each of them.
  rounds = genList (first: genList (step: mod (first + step) 12) 12) 12;

  pinned = map pin (filter (job: !isFlexible job) wanted);

  # The frequent ones first, while there is still a choice.
  flexible = sort (a: b: runsAWeek.${a.schedule} > runsAWeek.${b.schedule}) (filter isFlexible wanted);
in
{
  all =
    (foldl' fit {
      placed = pinned;
      loads = genList (slot: hedge.sum (catAttrs "weight" (filter (job: job.slot == slot) pinned))) 12;
    } flexible).placed;

  problems =
    map (job: "${job.owner}: ${job.name} can't be a job's name") (
      filter (job: builtins.match "[A-Za-z0-9_-]+" job.name == null) wanted
    )
    ++ map (job: "${job.owner}: an hour has no such minute as ${job.name} asks for") (
      filter (job: job.slot != null && job.slot > 11) pinned
    );
}
