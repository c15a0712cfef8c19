{
  basic.limits.sites = 9;
}
