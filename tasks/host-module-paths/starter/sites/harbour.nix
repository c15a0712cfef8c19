{
  fleet.timeZone = "Europe/Lisbon";
}
