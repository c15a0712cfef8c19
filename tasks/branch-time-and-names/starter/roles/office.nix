{
  users.users.clerk = {
    isNormalUser = true;
    description = "Back office";
  };
}
