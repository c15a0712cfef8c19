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
    hedge.uniqueBy (job: { inherit (job) schedule command environment; }) (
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

  # Nothing can catch what `toIntBase10` does with a number just too large.
  minuteOf = digits: if builtins.match "0*[0-9]{1,2}" digits == null then 60 else toIntBase10 digits;

  # A job with five fields is in the way only if it names one minute.
  pin =
    job:
    let
      fields = splitString " " job.schedule;
    in
    job
    // {
      time = job.schedule;
      slot = if builtins.match "[0-9]+" (head fields) == null then null else minuteOf (head fields) / 5;
      weight = if elemAt fields 1 == "*" then runsAWeek.hourly else runsAWeek.daily;
    };

  fit =
    placed: job:
    let
      load = slot: hedge.sum (map (other: other.weight) (filter (other: other.slot == slot) placed));
      slot = hedge.leastBy load (map (step: mod (job.number + step) 12) (range 0 11));
      minute = toString (5 * slot + mod job.number 5);
      hour = toString (1 + mod job.number 4);
      times = {
        hourly = "${minute} * * * *";
        daily = "${minute} ${hour} * * *";
        weekly = "${minute} ${hour} * * ${toString (mod job.number 7)}";
      };
    in
    placed
    ++ [
      (
        job
        // {
          inherit slot;
          time = times.${job.schedule};
          weight = runsAWeek.${job.schedule};
        }
      )
    ];

  pinned = map pin (filter (job: !isFlexible job) wanted);

  # The frequent ones first, while there is still a choice.
  flexible = sort (a: b: runsAWeek.${a.schedule} > runsAWeek.${b.schedule}) (filter isFlexible wanted);
in
{
  all = foldl' fit pinned flexible;

  problems =
    map (job: "${job.owner}: ${job.name} can't be a job's name") (
      filter (job: builtins.match "[A-Za-z0-9_-]+" job.name == null) wanted
    )
    ++ map (job: "${job.owner}: an hour has no such minute as ${job.name} asks for") (
      filter (job: job.slot != null && job.slot > 11) pinned
    );
}
