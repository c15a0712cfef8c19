# Logins belong to a seat on a rota, not to a person. Whoever has the seat gets a day's SSH certificate for it.
{
  oncall = {
    uid = 1001;
    description = "Platform on-call";
    teams = [ "platform" ];
  };
  oncall-second = {
    uid = 1002;
    description = "Platform on-call, second line";
    teams = [ "platform" ];
  };
  desk-day = {
    uid = 1011;
    description = "Support desk, days";
    teams = [ "support" ];
  };
  desk-evening = {
    uid = 1012;
    description = "Support desk, evenings and weekends";
    teams = [ "support" ];
  };
  product = {
    uid = 1021;
    description = "Product team, release duty";
    teams = [ "developers" ];
  };
  analyst = {
    uid = 1031;
    description = "Finance, month end";
    teams = [ "finance" ];
  };
}
